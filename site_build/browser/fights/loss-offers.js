// This module draws the offers to carry losses. An offer stays until it is answered, whichever fight is in play.

import { dismiss, notify } from "../core/notices.js";
import { button, element } from "../core/page.js";
import { everyFight } from "./fight-log.js";
import { offersOf, settle } from "./losses.js";

/** @typedef {import("./fight-log.js").FightLog} FightLog */

/**
 * Fill a place with the offers of all a book's ended fights. If they are as before, the ticks are left alone.
 * @param {HTMLElement} place
 * @param {FightLog} inPlay
 */
export function drawOffers(place, inPlay) {
  const fights = everyFight(inPlay.book)
    .map((log) => ({ key: log.key, title: log.state.title, offers: offersOf(log) }))
    .filter(({ offers }) => offers.length);
  const drawn = JSON.stringify([inPlay.key, fights]);
  if (place.dataset.drawn === drawn) return;
  place.dataset.drawn = drawn;
  place.replaceChildren(...fights.map((fight) => offerBox(fight, inPlay)));
}

/**
 * @param {{key: string, title: string, offers: import("./losses.js").Offer[]}} fight
 * @param {FightLog} inPlay
 */
function offerBox({ key, title, offers }, inPlay) {
  const boxes = offers.map(() => element("input", { type: "checkbox", checked: "" }));
  const ticks = offers.map(({ words }, place) => element("label", { class: "ts-tick" }, boxes[place], ` ${words}`));
  /** @param {typeof offers} accepted */
  const answer = (accepted) => {
    const { text, undo } = settle(key, offers, accepted);
    // The tracker's own Undo reaches only the fight in play.
    if (key === inPlay.key) return;
    const takeBack = () => {
      undo();
      dismiss();
    };
    notify(`${text}.`, button("Undo", takeBack));
  };
  const carry = button("Carry to their sheets", () => answer(offers.filter((_, place) => boxes[place].checked)));
  const buttons = element(
    "div",
    { class: "ts-buttons" },
    carry,
    button("Leave them", () => answer([])),
  );
  const fight = title ? `“${title}”` : "an ended fight";
  const question =
    key === inPlay.key ? "Start their next fight with these losses?" : `Carry these losses from ${fight}?`;
  return element("fieldset", {}, element("legend", {}, question), ...ticks, buttons);
}
