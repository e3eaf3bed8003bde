// This class shows the list of search hits, and tracks which of them the keyboard is on.

import { element } from "../core/page.js";
import { built, root } from "../core/site.js";

/** @typedef {import("../workers/search/messages.js").Hit} Hit */

export class Hits {
  element = element("div", { id: "ts-hits", class: "ts-hits", role: "listbox", "aria-label": "Results" });
  /** @type {HTMLAnchorElement[]} */
  #options = [];
  #place = 0;
  #input;

  /** @param {HTMLInputElement} input The combobox that this list belongs to. */
  constructor(input) {
    this.#input = input;
  }

  /** @returns {HTMLAnchorElement | undefined} */
  get chosen() {
    return this.#options[this.#place];
  }

  /**
   * @param {Hit[]} hits
   * @param {boolean} keepPlace For the same query again, once there is more to show.
   */
  show(hits, keepPlace) {
    const kept = keepPlace && this.#place ? this.chosen?.href : undefined;
    const top = keepPlace ? this.element.scrollTop : 0;
    this.#options = hits.map(option);
    this.element.replaceChildren(...this.#options);
    this.element.hidden = !hits.length;
    this.element.scrollTop = top;
    this.#input.setAttribute("aria-expanded", String(hits.length > 0));
    const place = this.#options.findIndex(({ href }) => href === kept);
    this.#choose(Math.max(place, 0));
  }

  /** @param {number} step */
  move(step) {
    this.#choose((this.#place + step + this.#options.length) % this.#options.length || 0);
    this.chosen?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} place */
  #choose(place) {
    this.chosen?.setAttribute("aria-selected", "false");
    this.#place = place;
    this.chosen?.setAttribute("aria-selected", "true");
    if (this.chosen) this.#input.setAttribute("aria-activedescendant", this.chosen.id);
    else this.#input.removeAttribute("aria-activedescendant");
  }
}

/** @param {Hit} hit @param {number} place */
function option({ url, book, chapter, isCalculator, title, alias, snippet }, place) {
  const href = new URL(url, root).href;
  return element(
    "a",
    { id: `ts-hit-${place}`, href, role: "option", "aria-selected": "false", tabindex: "-1", "data-book": book },
    element(
      "span",
      { class: "ts-hit-head" },
      element("strong", {}, ...marked(title)),
      " ",
      isCalculator ? element("span", { class: "ts-badge" }, "Calculator") : "",
      " ",
      alias && element("span", { class: "ts-hit-alias" }, `“${alias}”`),
    ),
    element(
      "span",
      { class: "ts-hit-place" },
      element("span", { class: "ts-book" }, built.search.shelves[book]),
      " ",
      element("span", { class: "ts-hit-chapter" }, chapter),
    ),
    element("span", { class: "ts-hit-text" }, ...marked(snippet)),
  );
}

/** @param {string[]} pieces Plain and marked by turns. */
const marked = (pieces) => pieces.map((piece, place) => (place % 2 ? element("mark", {}, piece) : piece));
