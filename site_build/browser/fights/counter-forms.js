// This module runs the box for each counter in a fighter's panel, with its Lose, Gain, Set and Max.

import { part, parts } from "../core/page.js";
import { askSheet } from "../saved/characters.js";
import { failure } from "../sheets/editing.js";
import { figure, tallyOf } from "./fight-log.js";

/** @typedef {import("./fighter-editor.js").FighterEditor} FighterEditor */

/** @param {HTMLElement} form */
const boxOf = (form) => /** @type {HTMLInputElement} */ (part(form, "input"));

export class CounterForms {
  #forms;
  #editor;

  /** @param {FighterEditor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.#forms = /** @type {HTMLFormElement[]} */ (parts(editor.dialog, ".ts-counter"));
    for (const form of this.#forms) {
      form.addEventListener("submit", (event) => {
        event.preventDefault();
        this.#count(form, event.submitter?.getAttribute("value") ?? "");
      });
      boxOf(form).addEventListener("keydown", (event) => {
        // Enter would press Lose, but there is nothing yet to lose.
        if (event.key !== "Enter" || this.#countOf(form)) return;
        event.preventDefault();
        this.#count(form, "set");
      });
    }
  }

  /** Empty the boxes. @param {string} only The one counter to show, or "" for all. */
  reset(only) {
    for (const form of this.#forms) {
      form.reset();
      form.hidden = Boolean(only) && form.dataset.counter !== only;
    }
  }

  draw() {
    for (const form of this.#forms) {
      const [fighter, counter] = [this.#editor.log.fighters.get(this.#editor.fighter), form.dataset.counter ?? ""];
      const { now, full = now } = fighter?.counters.get(counter) ?? {};
      const blank = ["not set", tallyOf(fighter, counter)].filter(Boolean).join(", ");
      const of = full === now ? "" : ` of ${figure(Number(full))}`;
      part(form, "output").textContent = now === undefined ? blank : figure(now) + of;
    }
  }

  /**
   * Deal with any amounts left in the boxes, and return false if one still needs an answer. A counter's first amount
   * can only mean Set.
   */
  async settle() {
    for (const form of this.#forms) {
      const box = boxOf(form);
      if (!box.value.trim()) continue;
      if (this.#countOf(form)) this.#editor.say("Press Lose, Gain or Set, or empty the box.");
      else await this.#count(form, "set");
      if (!box.value) continue;
      box.focus();
      return false;
    }
    return true;
  }

  /** @param {HTMLElement} form */
  #countOf(form) {
    const [fighter, counter] = [this.#editor.log.fighters.get(this.#editor.fighter), form.dataset.counter ?? ""];
    return fighter?.counters.get(counter) ?? fighter?.tallies.get(counter);
  }

  /**
   * @param {HTMLElement} form
   * @param {string} way It is "lose", "gain", "set" or "max".
   */
  async #count(form, way) {
    const editor = this.#editor;
    const [box, { fighter, log, sheet }] = [boxOf(form), editor];
    const text = box.value.trim();
    box.value = "";
    try {
      // Plain digits do not wait for Python, which may still be starting.
      const amount = /^\d{1,12}$/.test(text) ? Number(text) : (await askSheet(sheet, "amount", { text })).amount;
      count(log, fighter, form.dataset.counter ?? "", way, amount);
      editor.say();
      if (editor.dialog.dataset.only && fighter === editor.fighter) editor.close();
    } catch (error) {
      box.value ||= text;
      editor.say(...failure(error, () => this.#count(form, way)));
      box.focus();
    }
  }
}

/**
 * Record what one of the four buttons does with an amount.
 * @param {import("./fight-log.js").FightLog} log
 * @param {string} id
 * @param {string} counter
 * @param {string} way
 * @param {number} amount
 */
function count(log, id, counter, way, amount) {
  const fighter = log.fighters.get(id);
  if (!fighter) return;
  const { full = 0, isTouched } = fighter.counters.get(counter) ?? {};
  if (way === "max") {
    const text = `${log.nameOf(id)}: ${log.labelOf(counter)} at most ${figure(amount)}`;
    log.record(text, [{ fighter: id, counter, full: amount }]);
  } else if (way === "set") {
    // An extra's full value was only ever typed, so typing another before it is hurt, or a higher one, corrects it.
    const isCorrection = !(fighter.source || fighter.creature) && (!isTouched || amount > full);
    log.count(id, counter, isCorrection ? { to: amount, full: amount } : { to: amount });
  } else {
    // Someone who types −75 and presses Lose means to lose 75.
    log.count(id, counter, { by: way === "lose" ? -Math.abs(amount) : amount });
  }
}
