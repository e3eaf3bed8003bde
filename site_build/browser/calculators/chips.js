// This module makes chips, which are names to tap, and the rows that hold them.

import { element } from "../core/page.js";
import { device } from "../core/storage.js";
import { people } from "../saved/characters.js";

/** @typedef {import("../saved/characters.js").Person} Person */
/** @typedef {import("./calculator.js").CalculatorElement} CalculatorElement */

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
 * Make a chip for each character of these sheets. Those lately used come first, and past a dozen the rest wait.
 * @param {string[]} sheets
 * @param {(person: Person) => HTMLElement} chipFor
 * @param {string[]} [except] These are the sources of the characters to leave out.
 */
export function chipsOf(sheets, chipFor, except = []) {
  const [saved, samples] = people(sheets);
  const taken = new Set(saved.map(({ name }) => name));
  const marked = samples.map((each) => (taken.has(each.name) ? { ...each, name: `${each.name} (sample)` } : each));
  const lately = usedLately();
  const rank = (/** @type {Person} */ { source }) => (lately.includes(source) ? lately.indexOf(source) : lately.length);
  const first = [...saved, ...marked]
    .filter(({ source }) => !except.includes(source))
    .sort((one, other) => rank(one) - rank(other));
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

/** This is the base of each row of chips inside a calculator. */
export class Row extends HTMLElement {
  #listening = new AbortController();

  get widget() {
    return /** @type {CalculatorElement} */ (this.closest("ts-calculator"));
  }

  /** Return a signal that lasts while the row is on the page. */
  listen() {
    this.#listening = new AbortController();
    return this.#listening.signal;
  }

  disconnectedCallback() {
    this.#listening.abort();
  }
}
