// This module holds <ts-characters>, which lists everyone saved on this device, and exports and imports them.

import { announce, button, element, part, parts } from "../core/page.js";
import { RULINGS_CHANGED } from "../core/rulings.js";
import { root } from "../core/site.js";
import { FIGHT } from "../fights/stored-fights.js";
import { bookOf, CHARACTER, everyCharacter, kinds, nameIn, namesakes, shownName } from "./characters.js";
import { edit } from "./edits.js";
import { damagedKeys, exportAll, exportOne } from "./exporting.js";
import { readFile } from "./file-format.js";
import { importSaved } from "./importing.js";
import { erase, read, watch } from "./records.js";
import { reportSaving } from "./storage-status.js";
import { when } from "./times.js";
import { differences } from "./versions.js";

/** @typedef {import("./shapes.js").Character} Character */

const MOST_UNFILTERED = 12;

export class LibraryElement extends HTMLElement {
  #listening = new AbortController();
  #filter = /** @type {HTMLInputElement} */ (part(this, "[type=text]"));

  connectedCallback() {
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const picker = /** @type {HTMLInputElement} */ (part(this, "[type=file]"));
    part(this, "[data-do=export]").addEventListener("click", exportAll, { signal });
    part(this, "[data-do=import]").addEventListener("click", () => picker.click(), { signal });
    picker.addEventListener("change", () => this.#import(picker), { signal });
    this.#filter.addEventListener("input", () => this.#draw(), { signal });
    watch((key) => (key === null || key.startsWith(CHARACTER) || key.startsWith(FIGHT)) && this.#draw(), signal);
    reportSaving(this, signal);
    this.#draw();
  }

  disconnectedCallback() {
    this.#listening.abort();
  }

  /** @param {HTMLInputElement} picker */
  async #import(picker) {
    const [file] = picker.files ?? [];
    const report = part(this, ".ts-report");
    report.replaceChildren();
    if (!file) return;
    try {
      report.replaceChildren(...importSaved(await readFile(file)).map(reportLine));
      document.dispatchEvent(new CustomEvent(RULINGS_CHANGED));
    } catch (error) {
      const words = `“${file.name}” was not imported: ${/** @type {Error} */ (error).message}. Nothing has changed.`;
      report.replaceChildren(element("p", { class: "ts-alarm" }, words));
    }
    picker.value = "";
  }

  #draw() {
    const every = [...everyCharacter().values()].flatMap((each) => each ?? []);
    const wanted = this.#filter.value.trim().toLowerCase();
    /** @type {HTMLElement} */ (this.#filter.parentElement).hidden = every.length <= MOST_UNFILTERED && !wanted;
    const lists = new Map(parts(this, "[data-list]").map((list) => [list.dataset.list, list]));
    for (const list of lists.values()) list.replaceChildren();
    for (const each of every.sort((one, other) => shownName(one).localeCompare(shownName(other)))) {
      const list = each.deleted ? "_deleted" : each.sheet in kinds ? bookOf(each.sheet) : "_strange";
      if (shownName(each).toLowerCase().includes(wanted)) lists.get(list)?.append(this.#row(each));
    }
    for (const key of damagedKeys()) {
      const label = element("span", {}, element("b", {}, key), element("small", {}, (read(key) ?? "").slice(0, 80)));
      lists.get("_damaged")?.append(element("li", {}, label, button("Export", exportAll), eraser(key, "this record")));
    }
    for (const [name, list] of lists) {
      if (name?.startsWith("_")) /** @type {HTMLElement} */ (list.parentElement).hidden = !list.children.length;
    }
  }

  /** @param {Character} character */
  #row(character) {
    const { id, sheet, changed, received, deleted } = character;
    const name = shownName(character);
    const facts = (kinds[sheet]?.title ?? sheet) + when("changed", changed) + when("received", received);
    const label = [element("b", {}, name), element("small", {}, facts)];
    const first = namesakes().get(id)?.first;
    if (first && first.id !== id) {
      const [fields, other] = [differences(character, first), nameIn(first.inputs)];
      label.push(element("small", {}, fields ? `Differs from ${other} in ${fields}` : `The same as ${other}`));
    }
    if (!deleted && sheet in kinds) {
      const href = new URL(`${kinds[sheet].url}?character=${id}`, root).href;
      return element("li", {}, element("a", { href }, ...label));
    }
    const restore = () => {
      edit(character, {});
      announce(`${name} is restored`);
    };
    const keep = deleted ? button("Restore", restore) : button("Export", () => exportOne(character));
    return element("li", {}, element("span", {}, ...label), keep, eraser(CHARACTER + id, name));
  }
}

/** Return one paragraph of an import's report. @param {import("./import-report.js").Line} line */
function reportLine({ words, offer }) {
  const line = element("p", {}, words);
  if (!offer) return line;
  const accept = () => {
    offer.accept();
    line.replaceChildren(offer.done);
  };
  line.append(" ", button(offer.label, accept));
  return line;
}

/**
 * Return a button that erases a record, after asking.
 * @param {string} key
 * @param {string} name
 */
function eraser(key, name) {
  return button("Erase", () => confirm(`Erase ${name} for good?`) && erase([key]));
}
