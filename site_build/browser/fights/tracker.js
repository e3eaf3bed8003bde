// This module holds <ts-fight>, which shows a fight's log as it stands and adds to it what the GM decides. Python
// gives the order of turns.

import { freshSeed } from "../calculators/form.js";
import { announce, element, part, parts } from "../core/page.js";
import { RULINGS_CHANGED } from "../core/rulings.js";
import { device } from "../core/storage.js";
import { askSheet, bookOf, CHARACTER } from "../saved/characters.js";
import { watch } from "../saved/records.js";
import { canonical, fingerprint } from "../saved/shapes.js";
import { reportSaving } from "../saved/storage-status.js";
import { failure } from "../sheets/editing.js";
import { catchUp } from "./catching-up.js";
import { FightList } from "./fight-list.js";
import { everyFight, fightOf, isReversal, play } from "./fight-log.js";
import { FighterCards } from "./fighter-cards.js";
import { FighterEditor } from "./fighter-editor.js";
import { FighterPicker } from "./fighter-picker.js";
import { drawOffers } from "./loss-offers.js";
import { FIGHT, recordKey } from "./stored-fights.js";
import { isTyping } from "./typing.js";

/** @typedef {import("../saved/shapes.js").Entry} Entry */

const LOG_PAGE = 30;
const MOST_TURNS_NAMED = 8;

/** Return a short text that changes with anything that the order depends on. @param {object} inputs */
const orderKey = (inputs) => fingerprint(canonical(Object.entries(inputs)));

/** Show the fight of the book that the address names, or else of the book last shown. */
export function showFight() {
  const fights = parts(document, "ts-fight").filter(({ dataset }) => {
    return dataset.onlyIfSaved === undefined || everyFight(dataset.book).length;
  });
  const wanted = [new URLSearchParams(location.search).get("book"), device.get("last-fight", "")];
  const shown = wanted.flatMap((book) => fights.filter(({ dataset }) => dataset.book === book))[0] ?? fights[0];
  if (!(shown instanceof FightElement)) return;
  device.set("last-fight", shown.dataset.book);
  for (const each of parts(document, "ts-fight")) each.hidden = each !== shown;
  part(document, ".ts-games").hidden = fights.length < 2;
  for (const link of parts(document, ".ts-games a")) {
    link.hidden = !fights.some(({ dataset }) => dataset.book === link.dataset.book);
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
  #fights = new FightList(part(this, ".ts-fight-list"), part(this, ".ts-ended"), this.#log);
  /** Each question waits for the last to be recorded, so that two quick taps are two steps. */
  #queue = Promise.resolve();
  #logShown = LOG_PAGE;
  /** This is the key of the fight whose order the cards are in. */
  #ordered = "";
  /** @type {AbortController | null} */
  #listening = null;

  start() {
    if (this.#listening) return;
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    this.addEventListener("click", (event) => this.#pressed(event), { signal });
    part(this, "details:has(.ts-log)").addEventListener("toggle", () => this.#drawLog(), { signal });
    this.#log.addEventListener("change", (event) => this.#draw(/** @type {CustomEvent} */ (event).detail), { signal });
    document.addEventListener(RULINGS_CHANGED, () => this.#catchUp(), { signal });
    watch((key) => this.#stored(key), signal);
    reportSaving(this, signal);
    this.#picker.draw();
    this.#draw(null);
  }

  disconnectedCallback() {
    this.#listening?.abort();
    this.#listening = null;
  }

  /** @param {string} name */
  #part(name) {
    return part(this, `[data-part=${name}]`);
  }

  /** Follow a change to a character, or to a fight that is not in play. @param {string | null} key */
  #stored(key) {
    const isCharacter = key === null || key.startsWith(CHARACTER);
    if (isCharacter) {
      this.#picker.draw();
      this.#catchUp();
    }
    const isOtherFight = key?.startsWith(FIGHT) && !key.startsWith(recordKey(this.#log.key, ""));
    if (isOtherFight) this.#fights.draw();
    if (isCharacter || isOtherFight) drawOffers(this.#part("losses"), this.#log);
  }

  /** Have the fighters follow their sheets, once the change that is being made has been written in full. */
  #catchUp() {
    // A Python that has failed is reported where the order would be, and Retry there comes back here.
    Promise.resolve(this.#log).then(catchUp).catch(console.warn);
  }

  /** @param {Entry | null} entry The one new entry, if that is all that changed. */
  #draw(entry) {
    const log = this.#log;
    const changes = entry?.changes ?? [];
    const isSmall =
      entry && changes.every((change) => change.fighter && !("join" in change || change.leave || "place" in change));
    if (isSmall) for (const { fighter = "" } of changes) this.#cards.draw(fighter);
    else this.#cards.drawAll();
    if (!isSmall || changes.some((change) => change.set || change.sheet)) this.#askOrder();
    if (!isSmall) this.#catchUp();
    this.#editor.refresh();
    if (!entry || this.#fights.isOpen) this.#fights.draw();
    this.#part("title").textContent = log.state.title;
    if (!isSmall || log.state.isOver) drawOffers(this.#part("losses"), log);
    this.#part("round").textContent = `${this.dataset.round} ${log.round}`;
    const last = log.last ? log.told(log.last) : "";
    this.#part("last").textContent = last;
    if (entry && !isTyping()) announce(log.told(entry));
    this.#button("undo").ariaDisabled = String(!(log.last || this.#previous()));
    this.#button("redo").hidden = !log.redoable;
    this.#button("next").ariaDisabled = String(!log.fighters.size);
    for (const each of parts(this, ":scope > .ts-buttons > button")) each.hidden = !log.fighters.size;
    this.#drawLog();
  }

  /** Return the ended fight that this one came after, which Undo goes back to once it has emptied this one. */
  #previous() {
    const { follows } = this.#log.state;
    if (!follows) return undefined;
    return everyFight(this.#log.book).find(({ state }) => state.endings.some(({ id }) => id === follows));
  }

  #undo() {
    const log = this.#log;
    const previous = log.last ? undefined : this.#previous();
    if (previous) play(previous.key);
    const { last } = log;
    if (!last) return;
    if (log.state.endings.includes(last)) log.reopen();
    else log.undo(last);
    announce(`Undone: ${last.text}`);
  }

  /** @param {string} task */
  #button(task) {
    return part(this, `[data-do=${task}]`);
  }

  #drawLog() {
    const [log, list] = [this.#log, part(this, ".ts-log")];
    if (!list.closest("[open]")) return;
    // Of the entries for one spell of typing, only the last is shown.
    const lines = log.entries.filter((entry) => !isReversal(entry));
    const entries = [...new Map(lines.map((entry) => [entry.continues ?? entry.id, entry])).values()];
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
    const [key, inputs] = [this.#log.key, this.#inputsOf()];
    if (key !== this.#ordered) this.#recallOrder(inputs);
    try {
      const reply = await askSheet(this.#sheet, "order", { fighters: inputs }, this);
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
      const nobody = this.#log.state.isOver ? "This fight has ended." : "Nobody is in this fight yet.";
      this.#part("then").textContent = fighters.size ? rest : nobody;
      this.#part("remarks").innerHTML = reply.remarks;
      this.#button("next").textContent = now ? "Next" : `Next ${this.dataset.round}`;
      this.#showOrder(key, turns);
      device.set(`turns:${this.#log.book}`, { of: orderKey(inputs), turns });
      this.dispatchEvent(new CustomEvent("turns", { detail: turns }));
      this.dataset.state = "ready";
    } catch (error) {
      this.dataset.state = "failed";
      this.#showOrder(key, []);
      this.dispatchEvent(new CustomEvent("turns", { detail: [] }));
      for (const name of ["now", "then"]) this.#part(name).textContent = "";
      status.replaceChildren("Counters still work, but not the order. ", ...failure(error, () => this.#draw(null)));
    }
  }

  /**
   * Put a fight's cards in the order that Python last gave for just these fighters, since it may take seconds to
   * start. If it gave none, they are kept out of sight until it answers.
   * @param {object} inputs
   */
  #recallOrder(inputs) {
    const { of, turns } = device.get(`turns:${this.#log.book}`, { of: "", turns: [] });
    if (of === orderKey(inputs) || this.#log.fighters.size < 2) this.#showOrder(this.#log.key, turns);
    else this.toggleAttribute("data-unordered", true);
  }

  /**
   * @param {string} key
   * @param {{fighters: string[]}[]} turns
   */
  #showOrder(key, turns) {
    this.#ordered = key;
    this.#cards.number(turns);
    this.removeAttribute("data-unordered");
  }

  /** Take a step after all those before it. @param {() => Promise<unknown>} step */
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
    } else if (task === "undo") this.#undo();
    else if (task === "older") {
      this.#logShown += 10 * LOG_PAGE;
      this.#drawLog();
    }
  }
}
