// This module reads a table's roll as the build describes it, and keeps the reader's own choice of dice for it.

import { parts } from "../core/page.js";
import { ownReading } from "../core/rulings.js";
import { device } from "../core/storage.js";
import { numberFor, wordsIn } from "./words.js";

/**
 * `offers` are the likely dice of a table that is in doubt, and `columns` the labels of its columns of results.
 * @typedef {object} Roll
 * @property {string} id
 * @property {string} dice
 * @property {string} title
 * @property {string} note
 * @property {string[]} [offers]
 * @property {string[]} [columns]
 * @property {boolean} [each]
 * @property {number} [column] The one column that is wanted, if a link has named it.
 * @property {{id: string}} [ruled]
 */
/** @typedef {{dice?: string, keep?: string, bonus?: string, each?: boolean, unnamed?: string}} Choice */
/** @typedef {{total: number, rows: number[], text: string}} Found */

/** The build gives this word to something added that has no name. It belongs to one table, not to the book. */
export const UNNAMED = "bonus";

/** @param {Element} table @returns {Roll[]} */
export const rollsOf = (table) => JSON.parse(table.getAttribute("rolls") ?? "[]");

/** @param {Roll} roll */
export const choiceFor = (roll) => device.get(`table:${roll.id}`, /** @type {Choice} */ ({}));

/** @param {Roll} roll @param {Choice} choice */
export const keepChoice = (roll, choice) => device.set(`table:${roll.id}`, choice);

/** Return the dice to roll. Of several on offer, none is rolled until the reader has chosen. @param {Roll} roll */
export const diceFor = (roll) => choiceFor(roll).dice ?? (roll.offers?.[1] ? "" : roll.dice);

/** Return all that Python needs for a roll, except a seed or real dice. @param {Roll} roll @param {string} book */
export function questionOf(roll, book) {
  const choice = { ...choiceFor(roll), dice: diceFor(roll) };
  const typed = (/** @type {string} */ word) => (word === UNNAMED ? (choice.unnamed ?? "") : numberFor(book, word));
  const numbers = Object.fromEntries(wordsIn(choice.dice).map((word) => [word, typed(word)]));
  return { op: "look-up", ...roll, choice, numbers, reading: roll.ruled ? ownReading(roll.ruled.id) : "" };
}

/**
 * Return where a roll's rows may be. A table cut in two is one roll, so they may be in two elements.
 * @param {Element} node
 */
export const scopeOf = (node) => node.closest(".ts-excerpt, dialog, [popover], article") ?? document;

/**
 * Return the cells that each roll picks: its key and its results. A roll for one column takes only its own result.
 * @param {ParentNode} scope
 * @param {Roll} roll
 * @param {Found[]} found
 */
export function cellsOf(scope, roll, found) {
  return found.map(({ rows }, column) =>
    rows.flatMap((row) => {
      const cells = parts(scope, `[data-row~="${roll.id}-${row}"]`).filter((cell) => !cell.closest(".ts-roll-bar"));
      const results = cells.filter((cell) => !cell.hasAttribute("data-key"));
      if (found.length === 1 && roll.column === undefined) return cells;
      return cells.filter((cell) => !results.includes(cell) || cell === results[roll.column ?? column]);
    }),
  );
}
