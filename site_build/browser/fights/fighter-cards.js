// This module draws the list of fighters, in the order of their next turns. A card is changed in place, and only when
// its fighter has changed.

import { element, part, parts } from "../core/page.js";
import { figure, tallyOf } from "./fight-log.js";

export class FighterCards {
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /** This holds what each card was last drawn from. @type {WeakMap<HTMLElement, string>} */
  #drawn = new WeakMap();
  #list;
  #log;
  #editor;

  /**
   * @param {HTMLElement} list
   * @param {import("./fight-log.js").FightLog} log
   * @param {import("./fighter-editor.js").FighterEditor} editor
   */
  constructor(list, log, editor) {
    this.#list = list;
    this.#log = log;
    this.#editor = editor;
  }

  drawAll() {
    for (const [id, card] of this.#cards) {
      if (!this.#log.fighters.has(id) && this.#cards.delete(id)) card.remove();
    }
    for (const id of this.#log.lineUp) {
      if (!this.#cards.has(id)) this.#list.append(this.#make(id));
      this.draw(id);
    }
  }

  /** @param {string} id */
  draw(id) {
    const [fighter, card] = [this.#log.fighters.get(id), this.#cards.get(id)];
    if (!(fighter && card)) return;
    const summary = this.#editor.summary(fighter.inputs);
    const state = JSON.stringify([fighter.inputs, summary, ...fighter.counters, ...fighter.tallies]);
    if (this.#drawn.get(card) === state) return;
    this.#drawn.set(card, state);
    const name = this.#log.nameOf(id);
    part(card, ".ts-who b").textContent = name;
    part(card, ".ts-who small").textContent = summary;
    for (const [place, each] of parts(card, "[data-counter]").entries()) {
      const [counter, label] = this.#log.counters[place];
      const { now, full } = fighter.counters.get(counter) ?? {};
      part(each, "b").textContent = now === undefined ? "—" : figure(now);
      const more = full === undefined || full === now ? tallyOf(fighter, counter) : `of ${figure(full)}`;
      part(each, "small").textContent = `${label} ${more}`.trim();
      each.ariaLabel = `${each.textContent}: ${name}`;
      each.toggleAttribute("data-spent", Boolean(full) && Number(now) <= 0);
    }
  }

  /**
   * Show when each fighter next acts. Those with no turn left go last.
   * @param {{fighters: string[]}[]} turns
   */
  number(turns) {
    /** @type {Map<string, string>} */
    const numbers = new Map();
    for (const [place, { fighters }] of turns.entries()) {
      for (const id of fighters) if (!numbers.has(id)) numbers.set(id, String(place + 1));
    }
    for (const [id, card] of this.#cards) {
      const number = numbers.get(id) ?? "–";
      const badge = /** @type {HTMLElement} */ (card.firstElementChild);
      if (badge.textContent === number) continue;
      badge.textContent = number;
      card.ariaCurrent = number === "1" ? "true" : null;
    }
    this.#arrange(new Set([...numbers.keys(), ...this.#log.lineUp]));
  }

  /** Put the cards in this order, and keep the focus where it was. @param {Set<string>} ids */
  #arrange(ids) {
    const focused = document.activeElement;
    let next = this.#list.firstElementChild;
    for (const card of [...ids].flatMap((id) => this.#cards.get(id) ?? [])) {
      // After a turn, only the card that has acted is moved, rather than all the rest.
      if (card === next || card === next?.nextElementSibling) next = card.nextElementSibling;
      else this.#list.insertBefore(card, next);
    }
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
  }

  /** @param {string} id */
  #make(id) {
    /** @param {Record<string, string>} attributes */
    const opener = (attributes) => {
      const made = element("button", { type: "button", ...attributes }, element("b"), " ", element("small"));
      made.addEventListener("click", () => this.#editor.open(id, made.dataset.counter));
      return made;
    };
    const counters = this.#log.counters.map(([name]) => opener({ "data-counter": name }));
    const card = element("li", {}, element("span", { title: "Next turn" }), opener({ class: "ts-who" }), ...counters);
    this.#cards.set(id, card);
    return card;
  }
}
