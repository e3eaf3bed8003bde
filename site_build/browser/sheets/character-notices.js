// This module draws the lines above a sheet that say what a character has besides its fields: its sender's rulings,
// and losses from fights.

import { notify } from "../core/notices.js";
import { button, element, parts } from "../core/page.js";
import { fightOf, figure } from "../fights/fight-log.js";
import { bookOf, readingsFor } from "../saved/characters.js";
import { adjusted, ledgerOf, unrecovered } from "../saved/ledger.js";

/** @typedef {import("../saved/shapes.js").Character} Character */
/** @typedef {(latest: Character) => Pick<Character, "rulings" | "ledger">} Amendment */

/**
 * @param {HTMLElement} sheet Its switches must be set as the character is worked out.
 * @param {Character} character
 * @param {(amendment: Amendment) => void} change
 * @returns {HTMLElement[]}
 */
export function noticesFor(sheet, character, change) {
  const { rulings = {}, losses = {} } = character;
  /** @type {(words: string, label: string, done: string, drop: Amendment, restore: Amendment) => HTMLElement} */
  const line = (words, label, done, drop, restore) => {
    const pressed = () => {
      change(drop);
      const undo = button("Undo", () => {
        change(restore);
        undo.parentElement?.remove();
      });
      notify(done, undo);
    };
    return element("p", {}, words, button(label, pressed));
  };

  const mine = readingsFor({ sheet: character.sheet });
  const theirs = parts(sheet, "[data-ruling]").flatMap((group) => {
    const [id, chosen] = [group.dataset.ruling ?? "", parts(group, "input:checked")[0]];
    if (chosen?.getAttribute("value") !== rulings[id] || rulings[id] === mine[id]) return [];
    const question = group.querySelector("legend")?.lastChild?.textContent?.trim();
    return `${question} ${chosen.parentElement?.textContent?.trim()}.`;
  });
  const log = fightOf(bookOf(character.sheet));
  const lost = Object.entries(losses).map(([counter, amount]) => `${log.labelOf(counter)} ${figure(-amount)}`);
  const lines = [];
  if (theirs.length) {
    const words = `Under its sender's ruling, not yours. ${theirs.join(" ")}`;
    const [drop, restore] = [() => ({ rulings: {} }), () => ({ rulings })];
    lines.push(line(words, "Use mine", "It is now under your rulings.", drop, restore));
  }
  if (lost.length) {
    /** @type {Amendment} */
    const recover = (latest) => ({ ledger: adjusted(ledgerOf(latest), {}) });
    /** @type {Amendment} */
    const restore = (latest) => ({ ledger: unrecovered(ledgerOf(latest), ledgerOf(character)) });
    lines.push(line(`Carries from a fight: ${lost.join(", ")}.`, "Recover", "Recovered.", recover, restore));
  }
  return lines;
}
