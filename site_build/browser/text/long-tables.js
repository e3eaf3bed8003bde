// This module defines <ts-table>, a long table that sorts by any column, and filters by any words.

import { announce, define, element, parts } from "../core/page.js";
import { recall, remember } from "../moving/history.js";
import { comparison, sortKey } from "./sorting.js";

const PAUSE_BEFORE_SPEAKING = 600;

/** Returns the text without case, accents or the marks that nobody types. @param {string} text */
const folded = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]|(?<=\d),(?=\d)/gu, "")
    .replace(/[−–]/g, "-")
    .replaceAll("⁄", "/");

/** @param {HTMLTableRowElement} row @param {number} column */
function cellAt(row, column) {
  let reached = 0;
  return [...row.cells].find((cell) => {
    reached += cell.colSpan;
    return reached > column;
  });
}

class TableElement extends HTMLElement {
  /** These stay in the book's order. @type {HTMLTableRowElement[]} */
  #rows = [];
  /** @type {string[] | undefined} */
  #texts;
  #box = element("input", { type: "search", placeholder: "Filter", autocomplete: "off" });
  #count = element("span");
  /** This tells of the filter on paper, which has no box. */
  #notice = element("p", { class: "ts-filtered" });
  /** The heads that sort are listed by column. @type {Map<number, HTMLElement>} */
  #heads = new Map();
  #speaking = 0;

  connectedCallback() {
    const table = this.querySelector("table");
    if (this.#rows.length || !table) return;
    this.#rows = [...table.tBodies].flatMap((body) => [...body.rows]);
    let column = 0;
    const heads = [...([...(table.tHead?.rows ?? [])].at(-1)?.cells ?? [])];
    for (const head of heads) {
      if (head.textContent?.trim()) this.#makeSortable(head, column);
      column += head.colSpan;
    }
    this.#box.ariaLabel = `Filter the table of ${heads[0]?.textContent?.trim() || "rows"}`;
    this.#box.addEventListener("input", () => {
      this.#filter();
      this.#remember({ typed: this.#box.value });
      clearTimeout(this.#speaking);
      this.#speaking = setTimeout(() => announce(this.#count.textContent), PAUSE_BEFORE_SPEAKING);
    });
    this.#count.textContent = `${this.#rows.length} rows`;
    this.prepend(element("div", { class: "ts-filter" }, this.#box, this.#count), this.#notice);
    this.#recall();
  }

  /** The history knows a table by its pin, if it is in one, and its number. A table in a preview has no key. */
  get #key() {
    const holder = this.closest("article .ts-pinned, article");
    const pin = holder?.querySelector(":scope > .ts-pin-head a")?.getAttribute("href") ?? "";
    return holder && `table ${pin} ${parts(holder, "ts-table").indexOf(this)}`;
  }

  /** @param {{ typed?: string, column?: number, order?: string | null }} change */
  #remember(change) {
    const key = this.#key;
    if (key) remember(key, { ...recall(key), ...change });
  }

  #recall() {
    const { typed = "", column, order } = recall(this.#key ?? "") ?? {};
    this.#box.value = typed;
    if (typed) this.#filter();
    if (order) this.#sort(column, order);
  }

  /**
   * @param {HTMLTableCellElement} head
   * @param {number} column
   */
  #makeSortable(head, column) {
    const name = head.textContent?.trim() ?? "";
    const sorter = element("button", { type: "button", class: "ts-sorter" });
    // A button may not hold a link or dice, so it then lies behind them.
    if (head.querySelector("a, ts-roll")) sorter.ariaLabel = `Sort by ${name}`;
    else sorter.append(...head.childNodes);
    head.append(sorter);
    this.#heads.set(column, head);
    sorter.addEventListener("click", () => {
      const order = head.ariaSort === "ascending" ? "descending" : head.ariaSort ? null : "ascending";
      this.#sort(column, order);
      this.#remember({ column, order });
      announce(head.ariaSort ? `Sorted by ${name}, ${head.ariaSort}` : "In the book's order");
    });
  }

  /**
   * @param {number} column
   * @param {string | null} order
   */
  #sort(column, order) {
    for (const [each, head] of this.#heads) head.ariaSort = each === column ? order : null;
    const compare = comparison(this.closest("[lang]")?.getAttribute("lang") ?? "", order === "ascending" ? 1 : -1);
    const keyed = this.#rows.map((row) => {
      const written = row.dataset.sort?.split("|")[column] ?? "";
      return { row, key: sortKey(written, cellAt(row, column)?.textContent ?? "") };
    });
    if (order) keyed.sort((a, b) => compare(a.key, b.key));
    this.querySelector("tbody")?.append(...keyed.map(({ row }) => row));
  }

  #filter() {
    const typed = this.#box.value.trim();
    const words = folded(typed).split(/\s+/);
    this.#texts ??= this.#rows.map((row) => folded([...row.cells].map((cell) => cell.textContent).join(" ")));
    for (const [place, text] of this.#texts.entries()) {
      this.#rows[place].hidden = !words.every((word) => text.includes(word));
    }
    const shown = this.#rows.filter((row) => !row.hidden).length;
    const count = `${typed ? `${shown} of ` : ""}${this.#rows.length} rows`;
    this.#count.textContent = count;
    this.#notice.textContent = typed && `Filtered by “${typed}”: ${count}.`;
  }
}

define("ts-table", TableElement);
