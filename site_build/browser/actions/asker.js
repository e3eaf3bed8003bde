// This module asks calculators/actions/door.py about actions. Each question carries the fight as it stands.

import { ask } from "../core/engine.js";
import { ownReading } from "../core/rulings.js";
import { root } from "../core/site.js";
import { described, personOf } from "../saved/characters.js";

/**
 * @typedef {{label: string, says: string, targets: string[], most: number}} Offer An offer is an action as its button
 * has it.
 */

export class Asker {
  /** @type {{actions: string, sheet: string, packs: string[], rulings: Record<string, string>}} */
  #book;

  /**
   * @param {HTMLElement} bar
   * @param {import("../fights/fight-log.js").FightLog} log
   */
  constructor(bar, log) {
    this.#book = JSON.parse(bar.dataset.declared ?? "");
    this.log = log;
  }

  /**
   * Return all that an action can depend on in the fight.
   * @param {string[]} involved These are the fighters whose sheets are needed.
   */
  fight(involved) {
    const fighters = [...this.log.fighters].map(([id, { source, inputs, counters }]) => {
      const person = involved.includes(id) ? personOf(source) : null;
      const character = person && { sheet: person.sheet, ...described(person) };
      return [id, { inputs, counters: Object.fromEntries(counters), character }];
    });
    return { key: this.log.key, round: this.log.round, fighters: Object.fromEntries(fighters) };
  }

  /**
   * Return Python's answer, or null if a newer question has the same key. A refusal is thrown.
   * @param {object} question
   * @param {object} key
   */
  async ask(question, key) {
    const { packs, rulings: usual, ...book } = this.#book;
    const rulings = Object.fromEntries(Object.entries(usual).map(([id, reading]) => [id, ownReading(id) || reading]));
    const reply = await ask(packs, { op: "action", ...book, rulings, root: root.href, ...question }, key);
    if (reply && !reply.ok) throw new Error(reply.error.message, { cause: "refused" });
    return reply;
  }
}
