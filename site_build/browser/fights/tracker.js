// <ts-fight>: shows a fight's log as it stands, and adds to it what the GM decides. Python gives the order.

import { freshSeed } from "../calculators/form.js";
import { announce, element, part, parts } from "../core/page.js";
import { device } from "../core/storage.js";
import { askSheet, bookOf, CHARACTER } from "../saved/characters.js";
import { watch } from "../saved/records.js";
import { reportSaving } from "../saved/storage-status.js";
import { failure } from "../sheets/editing.js";
import { FightList } from "./fight-list.js";
import { FIGHT, fightOf } from "./fight-log.js";
import { FighterCards } from "./fighter-cards.js";
import { FighterEditor } from "./fighter-editor.js";
import { FighterPicker } from "./fighter-picker.js";
import { catchUp, offerToCarry } from "./losses.js";

/** @typedef {import("../saved/shapes.js").Entry} Entry */

const LOG_PAGE = 30;
const MOST_TURNS_NAMED = 8;

/** Of the books' fights, show the one that the address names, else the one last shown. */
export function showFight() {
  const fights = parts(document, "ts-fight");
  const wanted = [new URLSearchParams(location.search).get("book"), device.get("last-fight", "")];
  const shown = wanted.flatMap((book) => fights.filter(({ dataset }) => dataset.book === book))[0] ?? fights[0];
  if (!(shown instanceof FightElement)) return;
  device.set("last-fight", shown.dataset.book);
  for (const each of fights) each.hidden = each !== shown;
  for (const link of parts(document, ".ts-games a")) {
    link.ariaCurrent = link.dataset.book === shown.dataset.book ? "true" : null;
    if (link.ariaCurrent) link.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  shown.start();
}

export class FightElement extends HTMLElement {
  #sheet = this.dataset.sheet ?? "";
  #log = fightOf(bookOf(this.#sheet));
  #editor = new FighterEditor(/** @type {HTMLDialogElement} */ (part(this, "dialog")), this.#sheet, this.#log);
  #cards = new FighterCards(part(this, ".ts-fighters"), this.#log, this.#editor);
  #picker = new FighterPicker(part(this, ".ts-adding"), this.#log, this.#editor, (step) => this.#inTurn(step));
  #fights = new FightList(part(this, ".ts-fight-list"), this.#log);
  /** Each question waits for the last to be recorded, so that two quick taps are two steps. */
  #queue = Promise.resolve();
  #logShown = LOG_PAGE;
  /** @type {AbortController | null} */
  #listening = null;

  start() {
    if (this.#listening) return;
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    this.addEventListener("click", (event) => this.#pressed(event), { signal });
    part(this, "details:has(.ts-log)").addEventListener("toggle", () => this.#drawLog(), { signal });
    this.#log.addEventListener("change", (event) => this.#draw(/** @type {CustomEvent} */ (event).detail), { signal });
    watch((key) => (key === null || key.startsWith(CHARACTER)) && this.#picker.draw(), signal);
    watch((key) => key?.startsWith(FIGHT) && this.#fights.draw(), signal);
    reportSaving(this, signal);
    this.#picker.draw();
    this.#draw(null);
    catchUp(this.#log);
  }

  disconnectedCallback() {
    this.#listening?.abort();
    this.#listening = null;
  }

  /** @param {string} name */
  #part(name) {
    return part(this, `[data-part=${name}]`);
  }

  /** @param {Entry | null} entry the one new entry, if that is all that changed */
  #draw(entry) {
    const log = this.#log;
    const changes = entry?.changes ?? [];
    const isSmall =
      entry && changes.every((change) => change.fighter && !("join" in change || change.leave || "place" in change));
    if (isSmall) for (const { fighter = "" } of changes) this.#cards.draw(fighter);
    else this.#cards.drawAll();
    if (!isSmall || changes.some((change) => change.set)) this.#askOrder();
    this.#editor.refresh();
    if (!entry) this.#fights.draw();
    this.#part("title").textContent = log.state.title;
    this.#part("losses").replaceChildren(...offerToCarry(log));
    this.#part("round").textContent = `${this.dataset.round} ${log.round}`;
    const last = log.last ? log.told(log.last) : "";
    this.#part("last").textContent = last;
    if (entry && !this.#editor.isTyping) announce(last);
    this.#button("undo").ariaDisabled = String(!log.last);
    this.#button("redo").hidden = !log.redoable;
    this.#button("next").ariaDisabled = String(!log.fighters.size);
    for (const each of parts(this, ":scope > .ts-buttons > button")) each.hidden = !log.fighters.size;
    this.#drawLog();
  }

  /** @param {string} task */
  #button(task) {
    return part(this, `[data-do=${task}]`);
  }

  #drawLog() {
    const [log, list] = [this.#log, part(this, ".ts-log")];
    if (!list.closest("[open]")) return;
    const entries = log.entries.filter((entry) => !entry.undoes);
    const items = entries.slice(-this.#logShown).map((entry) => {
      const line = log.state.undone.has(entry.id) ? [element("s", {}, log.told(entry)), " undone"] : [log.told(entry)];
      return element("li", {}, ...line, ...(entry.details ?? []).map((detail) => element("small", {}, detail)));
    });
    list.setAttribute("start", String(entries.length));
    list.replaceChildren(...items.reverse());
    this.#button("older").hidden = entries.length <= this.#logShown;
  }

  /** @param {string[]} ids */
  #inputsOf(ids = this.#log.lineUp) {
    return Object.fromEntries(ids.map((id) => [id, this.#log.fighters.get(id)?.inputs]));
  }

  async #askOrder() {
    const { damaged, fighters } = this.#log;
    const status = part(this, ":scope > .ts-status");
    status.textContent = damaged.length ? "Part of this fight's log is damaged, and is left out. See Characters." : "";
    this.dataset.state = "loading";
    try {
      const reply = await askSheet(this.#sheet, "order", { fighters: this.#inputsOf() }, this);
      if (!reply) return;
      /** @type {{fighters: string[], says: string}[]} */
      const turns = reply.turns;
      const [now, ...then] = turns.slice(0, MOST_TURNS_NAMED + 1).map(({ fighters, says }) => {
        const more = fighters.length > 3 ? ` and ${fighters.length - 3} more` : "";
        const names = fighters.slice(0, 3).map((id) => this.#log.nameOf(id));
        return names.join(" and ") + more + (says && ` (${says})`);
      });
      const idle = [...fighters.values()].some(({ inputs }) => Number(inputs.acted)) ? "is over" : "has not begun";
      this.#part("now").textContent = now ?? (fighters.size ? idle : "");
      const rest = then.length ? `Then ${then.join(", ")}${turns.length > then.length + 1 ? "…" : ""}` : "";
      this.#part("then").textContent = fighters.size ? rest : "Nobody is in this fight yet.";
      this.#part("remarks").innerHTML = reply.remarks;
      this.#button("next").textContent = now ? "Next" : `Next ${this.dataset.round}`;
      this.#cards.number(turns);
      this.dispatchEvent(new CustomEvent("turns", { detail: turns }));
      this.dataset.state = "ready";
    } catch (error) {
      this.dataset.state = "failed";
      this.#cards.number([]);
      this.dispatchEvent(new CustomEvent("turns", { detail: [] }));
      for (const name of ["now", "then"]) this.#part(name).textContent = "";
      status.replaceChildren("Counters still work, but not the order. ", ...failure(error, () => this.#askOrder()));
    }
  }

  /** @param {() => Promise<unknown>} step */
  #inTurn(step) {
    this.#queue = this.#queue.then(step).then(
      () => {},
      (error) => part(this, ":scope > .ts-status").replaceChildren(...failure(error, () => this.#inTurn(step))),
    );
  }

  /**
   * Have Python work out a step, and record it.
   * @param {string} task
   * @param {object} question
   * @param {string[]} [ids]
   */
  #step(task, question, ids) {
    this.#inTurn(async () => {
      const fighters = this.#inputsOf(ids?.filter((id) => this.#log.fighters.has(id)));
      if (!Object.keys(fighters).length) return;
      const { key } = this.#log;
      const reply = await askSheet(this.#sheet, task, {
        ...question,
        fighters,
        round: this.#log.round,
        seed: freshSeed(),
      });
      if (key === this.#log.key) this.#log.record(reply.text, reply.changes);
    });
  }

  /** @param {Event} event */
  #pressed({ target }) {
    const pressed = target instanceof Element && target.closest("button");
    if (!pressed) return;
    const log = this.#log;
    const { move, do: task } = pressed.dataset;
    if (move) {
      this.#step("move", { move: Number(move) }, pressed.closest("dialog") ? [this.#editor.fighter] : undefined);
      this.#editor.close();
    } else if (task === "next") this.#step("next", {});
    else if (task === "end") log.end();
    else if (task === "redo") {
      log.redo();
      this.#button("undo").focus();
      announce(`Redone: ${log.last?.text}`);
    } else if (task === "undo" && log.last) {
      announce(`Undone: ${log.last.text}`);
      log.undo(log.last);
    } else if (task === "older") {
      this.#logShown += 10 * LOG_PAGE;
      this.#drawLog();
    }
  }
}
