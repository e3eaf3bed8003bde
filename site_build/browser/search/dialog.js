// The search dialog has a combobox, its hits, and a line that says how the search went.

import { button, element } from "../core/page.js";
import { Finder } from "./finder.js";
import { Hits } from "./hits.js";

const HITS_AT_A_TIME = 20;
const LONGEST_QUERY = 120;

/** @typedef {{ book: string, query: string, most: number, top: number }} Left The hits, as a reader left them. */

export class SearchDialog {
  #input = element("input", {
    type: "search",
    role: "combobox",
    placeholder: "Rule, term or calculator",
    maxlength: String(LONGEST_QUERY),
    enterkeyhint: "go",
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    "aria-label": "Search the rules",
    "aria-autocomplete": "list",
    "aria-controls": "ts-hits",
  });
  #hits = new Hits(this.#input);
  #status = element("span", { role: "status" });
  #more = button("Show more", () => this.#showMore());
  #retry = button("Try again", () => this.open(this.#book));
  element = element(
    "dialog",
    { class: "ts-search", "aria-label": "Search" },
    element(
      "div",
      { class: "ts-search-bar" },
      this.#input,
      button("Close", () => this.element.close()),
    ),
    this.#hits.element,
    element("p", { class: "ts-search-status" }, this.#status, this.#retry, this.#more),
  );
  /** @type {Finder | undefined} */
  #finder;
  #book = "";
  #most = HITS_AT_A_TIME;
  /** @type {string | undefined} */
  #shown;
  /** @type {Promise<void> | undefined} */
  #asking;
  #isStale = false;
  #onChosen;

  /**
   * The hits are to be scrolled to this place, once they are all there.
   * @type {number | undefined}
   */
  #top;

  /** @param {(href: string, left: Left) => void} onChosen */
  constructor(onChosen) {
    this.#onChosen = onChosen;
    this.#hits.show([], false);
    this.#more.hidden = this.#retry.hidden = true;
    this.#input.addEventListener("input", () => {
      this.#most = HITS_AT_A_TIME;
      this.#top = undefined;
      this.#refresh();
    });
    this.element.addEventListener("keydown", (event) => this.#press(event));
    this.element.addEventListener("click", (event) => this.#click(event));
    // Scrolling the hits puts the on-screen keyboard away.
    this.#hits.element.addEventListener("touchmove", () => this.#input.blur(), { passive: true });
    document.body.append(this.element);
  }

  /**
   * Open the dialog with the last query selected, to be used again or typed over.
   * @param {string} book The one to put first.
   * @param {Left} [left] What to return to instead.
   */
  open(book, left) {
    this.#book = book;
    this.#top = left?.top;
    if (left) [this.#input.value, this.#most] = [left.query, left.most];
    if (!this.#finder || this.#finder.fault) {
      this.#finder?.stop();
      this.#finder = new Finder(book, () => this.#refresh());
    }
    if (!this.element.open) this.element.showModal();
    this.#input.focus();
    this.#input.select();
    // The on-screen keyboard would cover the hits that the reader came back for.
    if (left && matchMedia("(pointer: coarse)").matches) this.#input.blur();
    this.#shown = undefined;
    this.#refresh();
  }

  /** @param {KeyboardEvent} event */
  async #press(event) {
    // The theme turns pages on single letters.
    event.stopPropagation();
    const isOurs = event.target === this.#input && ["ArrowDown", "ArrowUp", "Enter"].includes(event.key);
    if (event.isComposing || !(isOurs || event.key === "Escape")) return;
    event.preventDefault();
    if (event.key === "Escape") return this.element.close();
    if (event.key !== "Enter") return this.#hits.move(event.key === "ArrowDown" ? 1 : -1);
    await this.#asking;
    if (this.element.open && this.#hits.chosen) this.#choose(this.#hits.chosen.href);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (event.target === this.element) return this.element.close();
    const hit = event.target instanceof Element && event.target.closest("a");
    if (!hit || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    this.#choose(hit.href);
  }

  /** @param {string} href */
  #choose(href) {
    const top = this.#hits.element.scrollTop;
    this.#onChosen(href, { book: this.#book, query: this.#input.value, most: this.#most, top });
  }

  #showMore() {
    this.#most += HITS_AT_A_TIME;
    this.#refresh();
  }

  /** Bring the hits up to date. Only one question is asked at a time, so that fast typing never builds a queue. */
  #refresh() {
    this.#isStale = true;
    this.#hits.element.setAttribute("aria-busy", "true");
    if (!this.#shown && this.#input.value.trim()) this.#status.textContent = "Searching…";
    this.#asking ??= this.#catchUp();
  }

  async #catchUp() {
    while (this.#isStale) {
      this.#isStale = false;
      await this.#ask(/** @type {Finder} */ (this.#finder));
    }
    this.#asking = undefined;
    this.#hits.element.setAttribute("aria-busy", String(!this.#finder?.isSettled));
  }

  /** @param {Finder} finder */
  async #ask(finder) {
    const query = this.#input.value.trim().slice(0, LONGEST_QUERY);
    let failure = "";
    const nothing = { hits: [], total: 0, unknown: [] };
    const answer = await (query ? finder.find(query, this.#book, this.#most) : Promise.resolve(nothing)).catch(
      (error) => {
        failure = `Search failed. ${error.message}`;
        return nothing;
      },
    );
    this.#hits.show(answer.hits, query === this.#shown);
    this.#shown = query;
    if (this.#top !== undefined) this.#hits.element.scrollTop = this.#top;
    if (finder.isSettled) this.#top = undefined;
    this.#more.hidden = answer.total <= answer.hits.length;
    this.#retry.hidden = !finder.fault;
    this.#status.textContent = failure || summary(query, answer, finder);
  }
}

/**
 * @param {string} query
 * @param {import("./finder.js").Answer} answer
 * @param {Finder} finder
 */
function summary(query, { total, unknown }, { fault, isSettled }) {
  const count = `${total.toLocaleString("en")} ${total === 1 ? "result" : "results"}`;
  if (fault) return `${total ? `${count}, but some may be missing` : "Search could not load"}. ${fault.message}`;
  if (!query) return "Abbreviations and near spellings work too.";
  if (!isSettled) return total ? `${count} so far. Still reading the text…` : "Searching…";
  if (!total) return query.length < 3 ? "Keep typing." : `Nothing found for “${query}”.`;
  return unknown.length ? `No “${unknown.join("” or “")}” in the rules. Showing the nearest.` : `${count}.`;
}
