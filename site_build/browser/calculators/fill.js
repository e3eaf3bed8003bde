// This module holds <ts-fill>, in which a tap on a name fills its calculator from that character. An opposed calculator
// takes a tap for each side.

import { announce, element, parts } from "../core/page.js";
import { root } from "../core/site.js";
import { fightOf } from "../fights/fight-log.js";
import { CHARACTER, kinds } from "../saved/characters.js";
import { watch } from "../saved/records.js";
import { DRAWN } from "./calculator.js";
import { chip, chipsOf, Row } from "./chips.js";
import { fightersOf } from "./sides.js";

/** @typedef {import("./question.js").Who} Who */

export class FillElement extends Row {
  /** This is the side that the reader has turned to since the last name was tapped. @type {number | null} */
  #turned = null;
  /** This is what the row was drawn from. It is kept so that no chip is needlessly replaced under a finger. */
  #drawn = "";

  get #names() {
    return [...this.widget.sheets.keys()];
  }

  /** This is the place of the side that the next tap fills. */
  get #next() {
    const last = [...this.widget.question.sides.keys()].at(-1);
    return (this.#turned ?? (last === undefined ? 0 : this.#names.indexOf(last) + 1)) % this.#names.length;
  }

  connectedCallback() {
    const signal = this.listen();
    const heard = (/** @type {boolean} */ isFight) => {
      this.#draw(isFight);
      this.widget.catchUp();
    };
    watch((key) => (key === null || key.startsWith(CHARACTER)) && heard(false), signal);
    fightOf(this.widget.dataset.book ?? "").addEventListener("change", () => heard(true), { signal });
    this.widget.addEventListener(DRAWN, () => this.#mark(), { signal });
    this.#draw(false);
  }

  /** @param {boolean} isFight This is true if only the fight has changed. */
  #draw(isFight) {
    const sheets = [...new Set([...this.widget.sheets.values()].flat())];
    const fighters = fightersOf(sheets);
    if (isFight && this.#drawn === JSON.stringify(fighters)) return;
    this.#drawn = JSON.stringify(fighters);
    const chipFor = (/** @type {Who} */ { source, name, fighter }) => {
      const made = chip(name, () => this.#choose({ source, name, fighter }));
      Object.assign(made.dataset, { source }, fighter && { fighter });
      // A double tap would give them the other side too.
      made.toggleAttribute("data-once", this.#names.length > 1);
      return made;
    };
    const inFight = fighters.map(({ source }) => source);
    const chips = [...fighters.map(chipFor), ...chipsOf(sheets, chipFor, inFight)];
    const offers = sheets.map((id) =>
      element("a", { href: new URL(kinds[id].url, root).href }, `New ${kinds[id].title}`),
    );
    const turn = () => {
      this.#turned = this.#next + 1;
      this.#mark();
    };
    const side = this.#names.length > 1 && chips.length ? chip("", turn) : null;
    side?.replaceChildren(...this.#names.map((name) => element("span", {}, name)));
    side?.setAttribute("title", "The side that the next name fills");
    this.replaceChildren(side ?? element("b", {}, "Fill"), element("div", {}, ...(chips.length ? chips : offers)));
    this.#mark();
  }

  /** @param {Who} who */
  #choose(who) {
    const side = this.#names[this.#next];
    this.#turned = null;
    this.widget.change((question) => question.choose(side, who));
    announce(`Filled from ${who.name}`);
  }

  /** Show who holds each side, and beside them their further choices. */
  #mark() {
    const next = this.#next;
    for (const [place, label] of parts(this, ":scope > button > span").entries()) {
      label.toggleAttribute("data-waiting", place !== next);
    }
    const stale = new Set(parts(this, "[data-variant]"));
    for (const each of parts(this, "[data-source]")) {
      const { source, fighter } = each.dataset;
      const held = [...this.widget.question.sides].filter(
        ([, { who }]) => who.source === source && who.fighter === fighter,
      );
      each.ariaPressed = String(held.length > 0);
      each.dataset.side = held.map(([name]) => name).join(", ");
      const [name, side] = held.findLast(([, { variants }]) => variants.length) ?? [""];
      let last = each;
      for (const variant of side?.variants ?? []) {
        const there = /** @type {HTMLElement | null} */ (last.nextElementSibling);
        const isThere = there?.dataset.variant === variant && there.dataset.of === name;
        const made = isThere
          ? there
          : chip(variant, () => this.widget.change((question) => question.vary(name, variant)));
        Object.assign(made.dataset, { variant, of: name });
        made.ariaPressed = String(variant === side?.variant);
        if (!stale.delete(made)) last.after(made);
        last = made;
      }
    }
    for (const each of stale) each.remove();
  }
}
