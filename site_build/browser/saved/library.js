// <ts-characters>: everyone saved on this device, with export and import.

import { announce, button, element, part, parts } from "../core/page.js";
import { root } from "../core/site.js";
import { FIGHT } from "../fights/fight-log.js";
import { bookOf, CHARACTER, edit, everyCharacter, kinds, nameIn, namesakes } from "./characters.js";
import { damagedKeys, exportAll, exportOne } from "./exporting.js";
import { importFile } from "./importing.js";
import { erase, read, watch } from "./records.js";
import { reportSaving } from "./storage-status.js";
import { differences } from "./versions.js";

/** @typedef {import("./shapes.js").Character} Character */

const MOST_UNFILTERED = 12;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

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
    if (file) report.replaceChildren(...(await importFile(file)));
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
    if (first && first.id !== id) label.push(element("small", {}, differences(character, first)));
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

/** @param {Character} character */
const shownName = ({ id, inputs }) => namesakes().get(id)?.name ?? nameIn(inputs);

/** @param {string} what */
const when = (what, time = 0) => (time > 0 && time < 8e15 ? `, ${what} ${WHEN.format(time)}` : "");

/**
 * @param {string} key
 * @param {string} name
 */
function eraser(key, name) {
  return button("Erase", () => confirm(`Erase ${name} for good?`) && erase([key]));
}
