// This module draws the row of those who can be added to a fight: an extra, the characters and the creatures. A filter
// narrows the row, and a number says how many the next tap adds.

import { chip, chipsOf } from "../calculators/chips.js";
import { element, part } from "../core/page.js";
import { bookOf, described, kinds, people } from "../saved/characters.js";
import { HowMany } from "./how-many.js";
import { enter, enterCreature, join } from "./joining.js";

/** @typedef {import("../saved/characters.js").Person} Person */

const MOST_FOUND = 24;
const FEW = 6;

/** Return a text without case or accents. @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export class FighterPicker {
  #howMany = new HowMany();
  /** @type {import("./joining.js").Creature[]} */
  #creatures;
  #filter;
  #list;
  #log;
  #editor;
  #inTurn;

  /**
   * @param {HTMLElement} place
   * @param {import("./fight-log.js").FightLog} log
   * @param {import("./fighter-editor.js").FighterEditor} editor
   * @param {(step: () => Promise<unknown>) => void} inTurn
   */
  constructor(place, log, editor, inTurn) {
    this.#log = log;
    this.#editor = editor;
    this.#inTurn = inTurn;
    this.#creatures = JSON.parse(place.dataset.creatures ?? "[]");
    this.#list = part(place, "[data-part=joiners]");
    this.#filter = /** @type {HTMLInputElement} */ (part(place, "[type=search]"));
    this.#filter.after(this.#howMany.element);
    this.#filter.addEventListener("input", () => this.draw());
  }

  draw() {
    const sheets = Object.keys(kinds).filter((sheet) => bookOf(sheet) === this.#log.book);
    const typed = this.#filter.value.trim();
    const extra = this.#chip(typed ? `Extra: ${typed}` : "Extra", (count) => {
      const [id] = enter(this.#log, [{ inputs: { name: typed || "Extra" } }]);
      this.#editor.open(id, "", count - 1);
    });
    const forPerson = (/** @type {Person} */ person) =>
      this.#chip(person.name, (count) =>
        this.#inTurn(() => join(person.sheet, person.source, described(person), count)),
      );
    this.#list.toggleAttribute("data-found", Boolean(typed || this.#creatures.length));
    if (!(typed || this.#creatures.length)) return this.#list.replaceChildren(extra, ...chipsOf(sheets, forPerson));

    const words = plain(typed).split(/\s+/);
    const rank = (/** @type {{name: string}} */ { name }) => (plain(name).startsWith(words[0]) ? 0 : 1);
    // With nothing typed, a long bestiary would bury the rest.
    const found = [...people(sheets).flat(), ...(typed || this.#creatures.length <= FEW ? this.#creatures : [])]
      .filter(({ name }) => words.every((word) => plain(name).includes(word)))
      .sort((one, other) => rank(one) - rank(other));
    const chips = found.slice(0, MOST_FOUND).map((each) => {
      if ("sheet" in each) return forPerson(each);
      const label = each.page ? `${each.name} (${each.page})` : each.name;
      return this.#chip(label, (count) => this.#inTurn(() => enterCreature(this.#log, each, count)));
    });
    const more = found.length > MOST_FOUND ? [element("small", {}, `and ${found.length - MOST_FOUND} more`)] : [];
    this.#list.replaceChildren(...chips, extra, ...more);
  }

  /**
   * @param {string} label
   * @param {(count: number) => void} add
   */
  #chip(label, add) {
    return chip(label, () => {
      const count = this.#howMany.take();
      if (count) add(count);
    });
  }
}
