// This module finishes a table's result. It rolls the dice in the result, and each table that the result leads to.

import { freshSeed } from "../calculators/form.js";
import { bookOf, button, element, parts } from "../core/page.js";
import { root } from "../core/site.js";
import { pinAddresses } from "../moving/router.js";
import { HEADINGS, pageAt, titleOf } from "../previews/excerpts.js";
import { askDice } from "./asking.js";
import { cellsOf, choiceFor, questionOf, rollsOf, scopeOf } from "./table-rolls.js";
import { bookAt } from "./words.js";

/** @typedef {import("./table-rolls.js").Roll} Roll */
/** @typedef {import("./table-rolls.js").Found} Found */

/** A chain holds all that follows from one press of Roll. Python says when it has gone deep enough. */
export class Chain {
  #chained = 0;
  #origin;

  /** @param {Element} origin */
  constructor(origin) {
    this.#origin = origin;
  }

  /**
   * Make a line for each roll that was made on a table.
   * @param {Roll} roll
   * @param {Found[]} found
   * @param {ParentNode} scope
   * @param {URL} [page] This is where the table is, if that is another page.
   * @returns {Promise<HTMLElement[]>}
   */
  async lines(roll, found, scope, depth = 0, page = undefined) {
    const lines = [];
    for (const [place, cells] of cellsOf(scope, roll, found).entries()) {
      const label = found.length > 1 ? roll.columns?.[place] : depth ? roll.title : "";
      const head = found.length > 1 || depth || !cells.length ? [label, found[place].text].filter(Boolean) : [];
      const line = element("li", {}, element("small", {}, head.join(" · ")));
      for (const cell of cells.filter((each) => !each.hasAttribute("data-key") && each.textContent?.trim())) {
        line.append(" ", await resultOf(cell, page));
      }
      const further = element("ul");
      for (const lead of cells.flatMap((cell) => cell.dataset.leads?.split(" ") ?? [])) {
        further.append(...(await this.follow(lead, depth + 1)));
      }
      for (const [lead, words] of cells.flatMap((cell) => Object.entries(JSON.parse(cell.dataset.offers ?? "{}")))) {
        const offer = element("li", {});
        offer.append(button(words, async () => offer.after(...(await new Chain(this.#origin).follow(lead)))));
        further.append(offer);
      }
      if (further.firstChild) line.append(further);
      lines.push(line);
    }
    return lines;
  }

  /** Roll on the table at `page#roll`, or on one column of it at `page#roll#1`. @param {string} lead */
  async follow(lead, depth = 1) {
    const [path, id, column] = lead.split("#");
    const url = new URL(path, root);
    const selector = `ts-roll-table[rolls*='"id":"${id}"']`;
    const instead = (/** @type {string} */ words) => [element("li", {}, element("small", {}, words))];
    try {
      const here = scopeOf(this.#origin).querySelector(selector);
      const page = here ? undefined : await pageAt(url);
      const table = here ?? page?.querySelector(selector);
      const roll = table && rollsOf(table).find((each) => each.id === id);
      if (!table || !roll) throw new Error();
      roll.title ||= headingOver(table);
      if (roll.offers && !choiceFor(roll).dice) return instead(`${roll.title}: choose its dice at that table first.`);
      const question = questionOf(roll, page ? bookOf(page) : bookAt(table));
      const reply = await askDice({ ...question, seed: freshSeed(), depth, chained: ++this.#chained }, {});
      if (!reply.ok) {
        return instead(`${roll.title}: ${reply.error.message}${reply.error.field ? " Its table has the box." : ""}`);
      }
      // The reader may have changed this table's dice, and the result that led here may want others.
      roll.title += ` · ${reply.dice}`;
      if (column) roll.column = Number(column);
      return await this.lines(roll, column ? reply.found.slice(0, 1) : reply.found, scopeOf(table), depth, page && url);
    } catch (error) {
      return instead(`The next table could not be rolled. ${error instanceof Error ? error.message : ""}`);
    }
  }
}

/** @param {Element} table */
function headingOver(table) {
  let before = table.previousElementSibling;
  while (before && !before.matches(HEADINGS)) before = before.previousElementSibling;
  return before ? titleOf(before) : "";
}

/** Copy a cell's words, with a total after each of its dice. @param {HTMLElement} cell @param {URL} [page] */
async function resultOf(cell, page) {
  const copy = element("span", {}, ...document.importNode(cell, true).childNodes);
  for (const each of parts(copy, "[id], .ts-roll-card")) each.id ? each.removeAttribute("id") : each.remove();
  if (page) pinAddresses(copy, page);
  const pieces = parts(copy, "ts-roll:not([table])");
  for (const [place, piece] of pieces.entries()) {
    if (pieces[place + 1]?.hasAttribute("continues")) continue;
    const [dice, dialect, unit] = ["dice", "dialect", "unit"].map((name) => piece.getAttribute(name) ?? "");
    const message = { op: "roll", dice: dice || piece.textContent, dialect, unit, brief: true, seed: freshSeed() };
    // Dice with a word in them are refused, and stay a button that asks for it.
    const reply = await askDice(message, {});
    if (reply.ok) piece.after(" ", element("b", { class: "ts-rolled" }, `= ${reply.text}`));
  }
  return copy;
}
