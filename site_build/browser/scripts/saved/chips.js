// Rows of names to tap: <ts-fill> fills its calculator from a character, and <ts-apply> takes its result off a fighter.

import { ANSWERED } from "../calculator.js";
import { readForm } from "../form.js";
import { announce, element, part, parts } from "../page.js";
import { built, root } from "../site.js";
import { device } from "../storage.js";
import { askSheet, bookOf, CHARACTER, described, kinds, people } from "./characters.js";
import { fightOf, figure } from "./fight-log.js";
import { trouble, watch } from "./records.js";

/** @typedef {import("./characters.js").Person} Person */
/** @typedef {import("../calculator.js").CalculatorElement} CalculatorElement */

const MOST_AT_FIRST = 12;
const LATELY = "used-lately";

/**
 * @param {string} label
 * @param {(chip: HTMLButtonElement) => void} pressed
 */
export function chip(label, pressed) {
  const made = element("button", { type: "button" }, element("span", {}, label));
  made.addEventListener("click", () => pressed(made));
  return made;
}

/**
 * A chip for each character of these sheets: those lately used first, and past a dozen the rest on request.
 * @param {string[]} sheets
 * @param {(person: Person) => HTMLElement} chipFor
 */
export function chipsOf(sheets, chipFor) {
  const [saved, samples] = people(sheets);
  const taken = new Set(saved.map(({ name }) => name));
  const marked = samples.map((each) => (taken.has(each.name) ? { ...each, name: `${each.name} (sample)` } : each));
  const lately = usedLately();
  const rank = (/** @type {Person} */ { source }) => (lately.includes(source) ? lately.indexOf(source) : lately.length);
  const first = [...saved, ...marked].sort((one, other) => rank(one) - rank(other));
  const rest = first.splice(MOST_AT_FIRST);
  const more = chip(`${rest.length} more…`, () => {
    const added = rest.sort((one, other) => one.name.localeCompare(other.name)).map(noted);
    more.replaceWith(...added);
    added[0].focus();
  });
  /** @param {Person} person */
  function noted(person) {
    const made = chipFor(person);
    const others = () => usedLately().filter((source) => source !== person.source);
    made.addEventListener("click", () => device.set(LATELY, [person.source, ...others()].slice(0, MOST_AT_FIRST)));
    return made;
  }
  return [...first.map(noted), ...(rest.length ? [more] : [])];
}

const usedLately = () => device.get(LATELY, /** @type {string[]} */ ([]));

class Row extends HTMLElement {
  #listening = new AbortController();

  get widget() {
    return /** @type {CalculatorElement} */ (this.closest("ts-calculator"));
  }

  /** A signal that lasts while the row is on the page. */
  listen() {
    this.#listening = new AbortController();
    return this.#listening.signal;
  }

  disconnectedCallback() {
    this.#listening.abort();
  }
}

export class FillElement extends Row {
  /** @type {[side: string, sheets: string[]][]} */
  #sides = [];
  /** The side that the next tap fills. */
  #next = 0;
  /** By side. @type {Map<number, {person: Person, variant: string, follows: string[]}>} */
  #chosen = new Map();

  connectedCallback() {
    const signal = this.listen();
    this.#sides = JSON.parse(this.dataset.sides ?? "[]");
    watch((key) => (key === null || key.startsWith(CHARACTER)) && this.#draw(), signal);
    this.widget.addEventListener("input", (event) => this.#follow(event), { signal });
    this.#draw();
  }

  #draw() {
    const sheets = [...new Set(this.#sides.flatMap(([, sheets]) => sheets))];
    const chips = chipsOf(sheets, (person) => {
      const made = chip(person.name, () => this.#choose(person, made));
      made.dataset.source = person.source;
      return made;
    });
    const offers = sheets.map((id) =>
      element("a", { href: new URL(kinds[id].url, root).href }, `New ${kinds[id].title}`),
    );
    const side = this.#sides.length > 1 && chips.length ? chip("", () => this.#turnTo(this.#next + 1)) : null;
    side?.setAttribute("title", "The side that the next name fills");
    this.replaceChildren(side ?? element("b", {}, "Fill"), element("div", {}, ...(chips.length ? chips : offers)));
    this.#turnTo(this.#next);
  }

  /** @param {number} side */
  #turnTo(side) {
    this.#next = side % this.#sides.length;
    for (const label of parts(this, ":scope > button > span")) label.textContent = this.#sides[this.#next][0];
    for (const each of parts(this, "[data-source]")) {
      const held = [...this.#chosen].filter(([, { person }]) => person.source === each.dataset.source);
      each.ariaPressed = String(held.length > 0);
      each.dataset.side = held.map(([side]) => this.#sides[side][0]).join(", ");
    }
  }

  /**
   * @param {Person} person
   * @param {HTMLElement} pressed
   */
  async #choose(person, pressed) {
    const side = this.#next;
    this.#chosen.set(side, { person, variant: "", follows: [] });
    this.#turnTo(side + 1);
    const variants = await this.#fill(side);
    for (const stale of parts(this, "[data-variant]")) stale.remove();
    const offered = variants.map((variant) => {
      const made = chip(variant, () => {
        this.#chosen.set(side, { person, variant, follows: [] });
        for (const each of offered) each.ariaPressed = String(each === made);
        this.#fill(side);
      });
      made.dataset.variant = variant;
      return made;
    });
    pressed.after(...offered);
  }

  /** @param {Event} event */
  #follow({ target }) {
    for (const [side, chosen] of this.#chosen) {
      if (!(target instanceof HTMLSelectElement && chosen.follows.includes(target.name))) continue;
      chosen.variant = "";
      this.#fill(side);
    }
  }

  /**
   * @param {number} side
   * @returns {Promise<string[]>} the further choices to offer
   */
  async #fill(side) {
    const { widget } = this;
    const chosen = this.#chosen.get(side);
    if (!chosen) return [];
    const { person, variant } = chosen;
    const fighter = [...fightOf(bookOf(person.sheet)).fighters.values()].find(({ source }) => source === person.source);
    const counters = Object.fromEntries([...(fighter?.counters ?? [])].map(([name, { now }]) => [name, now]));
    const asked = { calculator: widget.calculator, side: this.#sides[side][0], typed: readForm(part(widget, "form")) };
    widget.dataset.state = "loading";
    try {
      const reply = await askSheet(person.sheet, "fill", { ...asked, ...described(person), variant, counters });
      chosen.follows = reply.follows;
      widget.fill(reply.inputs);
      announce(`Filled from ${person.name}`);
      if (reply.left_out.length) this.#warn(`${person.name}'s sheet has a mistake in ${reply.left_out.join(", ")}.`);
      return reply.variants;
    } catch (error) {
      this.#chosen.delete(side);
      this.#turnTo(side);
      widget.fill({});
      this.#warn(/** @type {Error} */ (error).message);
      return [];
    }
  }

  /** After the calculator's next answer, which would wipe it. @param {string} words */
  #warn(words) {
    const say = () => part(this.widget, ".ts-status").replaceChildren(words);
    this.widget.addEventListener(ANSWERED, say, { once: true });
  }
}

export class ApplyElement extends Row {
  /** What was last applied from here. @type {import("./shapes.js").Entry | null} */
  #applied = null;

  get #log() {
    return fightOf(this.widget.dataset.book ?? "");
  }

  /** The result on show, if it is the answer to what is now in the form. */
  get #amount() {
    const shown = parts(this.widget, `output[name="${this.dataset.result}"]`)[0]?.dataset.value;
    return this.widget.dataset.state === "ready" && shown ? Number(shown) : null;
  }

  connectedCallback() {
    const signal = this.listen();
    this.widget.addEventListener(ANSWERED, () => this.#draw(), { signal });
    this.#log.addEventListener("change", () => this.#draw(), { signal });
    this.#draw();
  }

  #draw() {
    const [log, amount] = [this.#log, this.#amount];
    const [counter, label, countsUp] = log.counters.find(([name]) => name === this.dataset.counter) ?? [""];
    const sign = countsUp ? 1 : -1;
    this.hidden = !log.fighters.size;
    const chips = log.lineUp.map((id) => {
      const count = log.fighters.get(id)?.counters.get(counter);
      const made = chip(log.nameOf(id), () => {
        if (this.#amount === null) return;
        this.#applied = log.count(id, counter, { by: sign * this.#amount });
        announce(log.told(this.#applied));
        this.#draw();
      });
      made.append(" ", element("b", {}, count ? figure(count.now) : "—"));
      made.disabled = amount === null;
      made.dataset.fighter = id;
      return made;
    });
    const applied = this.#applied && !log.undone.has(this.#applied.id) ? this.#applied : null;
    const undo = applied ? [chip("Undo", () => log.undo(applied))] : [];
    const href = new URL(`${built.sheets.tracker}?book=${this.widget.dataset.book}`, root).href;
    const words = `${label} ${amount === null ? "" : `${countsUp ? "+" : "−"}${figure(amount)}`}`;
    const [focused, scrolled] = [parts(this, ":focus")[0], parts(this, "div")[0]?.scrollLeft];
    const list = element("div", {}, ...chips);
    this.replaceChildren(element("a", { href }, trouble() ? "Not saved" : words), list, ...undo);
    list.scrollLeft = scrolled ?? 0;
    if (focused) (chips.find((each) => each.dataset.fighter === focused.dataset.fighter) ?? chips[0])?.focus();
  }
}
