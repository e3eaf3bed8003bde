// This module puts a row under any roll that is made during a fight. A tap on a fighter there takes the roll off one of
// their counters.

import { announce, button, element, parts } from "../core/page.js";
import { built } from "../core/site.js";
import { device } from "../core/storage.js";
import { fightOf, figure, tallyOf } from "../fights/fight-log.js";
import { trouble } from "../saved/records.js";

/**
 * Offer the amount that Python says was rolled, or withdraw the last offer if there is none.
 * @param {HTMLElement} place This is a roll's card or a calculator.
 * @param {import("../core/rolled.js").RolledReply} reply
 */
export function offerHarm(place, { rolled = [] }) {
  // A book that names a calculator's results for its counters has its own row for this.
  if (place.querySelector("ts-apply")) return;
  const amount = rolled.find((each) => each.is_amount);
  const [old, book] = [parts(place, ":scope > .ts-harm")[0], bookFor(place)];
  if (amount && book && fightOf(book).fighters.size) {
    const row = harmRow(fightOf(book), amount, old?.querySelector("select")?.value);
    if (old) old.replaceWith(row);
    else place.insertBefore(row, place.querySelector(":scope > .ts-foot"));
  } else if (place.matches("ts-calculator")) {
    old?.remove();
  } else if (old) {
    // In a card the row keeps its room while the next roll is on its way, so that Roll again stays under the thumb.
    old.inert = true;
  }
}

/**
 * Return the book in whose text the roll was made. Dice from a book with no fight, or from a bestiary's book whose
 * fight is empty, go to the fight last shown.
 * @param {HTMLElement} place
 */
function bookFor(place) {
  const own = place.closest("[data-book]")?.getAttribute("data-book") ?? "";
  const { bestiaries, counters } = built.sheets;
  const hasFight = bestiaries.includes(own) ? fightOf(own).fighters.size > 0 : Object.hasOwn(counters, own);
  const book = hasFight ? own : device.get("last-fight", bestiaries[0]);
  return bestiaries.includes(book) ? book : "";
}

/**
 * @param {import("../fights/fight-log.js").FightLog} log
 * @param {import("../core/rolled.js").Rolled} rolled
 * @param {string} [chosen] This is the counter that was chosen in the last row.
 */
function harmRow(log, { label, dice, total }, chosen) {
  // Armour and the like are the GM's to take off, so the amount can be changed.
  const amount = element("input", {
    type: "number",
    min: "0",
    max: "999999999999",
    required: "",
    inputmode: "numeric",
  });
  const counter = element("select", {}, ...log.counters.map(([value, name]) => element("option", { value }, name)));
  Object.assign(amount, { value: String(Math.max(0, total)), ariaLabel: "Amount to take" });
  Object.assign(counter, { value: chosen ?? counter.value, ariaLabel: "Counter to take it from" });
  const outcome = element("p");
  const chips = log.lineUp.map((id) => {
    const chip = element("button", { type: "button", "data-fighter": id }, element("span"), " ", element("b"));
    chip.addEventListener("click", () => amount.reportValidity() && take(id));
    return chip;
  });

  function draw() {
    for (const chip of chips) {
      const id = chip.dataset.fighter ?? "";
      const count = log.fighters.get(id)?.counters.get(counter.value);
      chip.hidden = !log.fighters.has(id);
      chip.children[0].textContent = log.nameOf(id);
      chip.children[1].textContent = count ? figure(count.now) : tallyOf(log.fighters.get(id), counter.value) || "—";
    }
  }

  /** @param {string} id */
  function take(id) {
    const what = dice || `for ${label}`;
    const entry = log.count(id, counter.value, { by: -amount.valueAsNumber }, [`Rolled ${what}: ${figure(total)}`]);
    const undo = button("Undo", () => {
      log.undo(entry);
      outcome.replaceChildren();
      draw();
    });
    outcome.replaceChildren(log.told(entry) + (trouble() ? ". Not saved" : ""), undo);
    announce(log.told(entry));
    draw();
  }

  counter.addEventListener("change", draw);
  draw();
  const [what, who] = [
    element("p", {}, dice ? "Take" : `${label}: take`, amount, counter, "from"),
    element("div", { "data-once": "" }, ...chips),
  ];
  return element("div", { class: "ts-harm" }, what, element("div", { class: "ts-chips" }, who), outcome);
}
