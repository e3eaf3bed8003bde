// This module draws the reader's choices for a table's roll: its dice, a bonus, the higher or lower of two rolls, and a
// roll for each column.

import { button, element } from "../core/page.js";
import { choiceFor, diceFor, keepChoice, UNNAMED } from "./table-rolls.js";
import { box, keepNumber, numberFor, plainly, spoken, wordsIn } from "./words.js";

const KEEPS = { "": "Once", higher: "Twice, keep higher", lower: "Twice, keep lower" };

/**
 * Make the controls, which keep each change on the device.
 * @param {import("./table-rolls.js").Roll} roll
 * @param {string} book
 * @param {() => void} changed
 * @param {(() => void) | null} openAll This is given while only what the table must ask is shown.
 */
export function choicesFor(roll, book, changed, openAll) {
  const fields = element("div", { class: "ts-roll-fields", lang: "en" });
  const offers = element("div", { class: "ts-roll-offers", lang: "en", role: "group", "aria-label": "Likely dice" });

  /** @param {import("./table-rolls.js").Choice} change */
  function choose(change) {
    keepChoice(roll, { ...choiceFor(roll), dice: diceFor(roll), ...change });
    press();
    changed();
  }

  function press() {
    for (const [place, offer] of [...offers.querySelectorAll("[aria-pressed]")].entries()) {
      offer.ariaPressed = String(roll.offers?.[place] === choiceFor(roll).dice);
    }
  }

  /** @param {string} word */
  function boxFor(word) {
    if (word === UNNAMED) return box(word, choiceFor(roll).unnamed ?? "", (unnamed) => choose({ unnamed }));
    return box(word, numberFor(book, word), (typed) => {
      keepNumber(book, word, typed);
      choose({});
    });
  }

  function draw() {
    const { keep = "", bonus = "", each = roll.each } = choiceFor(roll);
    const dice = diceFor(roll);
    const words = wordsIn(dice);
    press();
    const tick = element("input", { type: "checkbox" });
    tick.checked = Boolean(each);
    tick.addEventListener("change", () => choose({ each: tick.checked }));
    const ticks = roll.columns ? [element("label", { class: "ts-roll-tick" }, tick, "A roll for each column")] : [];
    if (openAll) return fields.replaceChildren(...words.map(boxFor), ...(roll.offers ? ticks : []));
    const diceBox = box("Dice", plainly(dice), (typed) => {
      // A word of the old dice stays a word, for as long as it is in the typed text.
      choose({ dice: words.reduce((text, word) => text.replace(word, `«${word}»`), plainly(typed)) });
    });
    const keeps = element("select", {}, ...Object.entries(KEEPS).map(([value, label]) => new Option(label, value)));
    keeps.value = keep;
    keeps.addEventListener("change", () => choose({ keep: keeps.value }));
    const added = words.length && !bonus ? [] : [box("Add", bonus, (typed) => choose({ bonus: typed }))];
    const rolls = element("label", {}, element("span", {}, "Roll"), keeps);
    fields.replaceChildren(diceBox, ...words.map(boxFor), ...added, rolls, ...ticks);
  }

  if (roll.offers) offers.append(element("span", {}, "Which dice? Check the text."));
  for (const dice of roll.offers ?? []) {
    const offer = button(spoken(dice), () => {
      choose({ dice, keep: "", bonus: "" });
      draw();
    });
    offer.ariaPressed = "false";
    offers.append(offer);
  }
  if (roll.offers && openAll) offers.append(button("Other…", openAll));
  const reset = button("Reset", () => {
    keepChoice(roll, {});
    draw();
    changed();
  });
  draw();
  return [offers, element("div", { class: "ts-roll-settings" }, fields, ...(openAll ? [] : [reset]))];
}
