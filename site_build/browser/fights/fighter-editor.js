// This module runs the panel that rises under the thumb to change one fighter's counters and fields, or make a move.

import { controlsOf, showReadings } from "../calculators/form.js";
import { part, parts } from "../core/page.js";
import { showStatBlock } from "../creatures/stat-block.js";
import { panel } from "../moving/layers.js";
import { askSheet } from "../saved/characters.js";
import { Editing } from "../sheets/editing.js";
import { CounterForms } from "./counter-forms.js";
import { copyOf, enter } from "./joining.js";
import { finishTyping, isTyping, recordTyping } from "./typing.js";

/** @typedef {import("../calculators/form.js").Inputs} Inputs */

/** @type {FighterEditor | undefined} */
let shown;
const history = panel("isEditingFighter", () => shown?.close());

export class FighterEditor {
  fighter = "";
  /** This is how many copies of the fighter to add when the panel closes. */
  #copies = 0;
  /**
   * These are the fields that a card mentions, with their labels.
   * @type {{control: HTMLElement, name: string, label: string}[]}
   */
  #mentioned;
  #counters;
  #editing;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {string} sheet
   * @param {import("./fight-log.js").FightLog} log
   */
  constructor(dialog, sheet, log) {
    this.dialog = dialog;
    this.sheet = sheet;
    this.log = log;
    this.#counters = new CounterForms(this);
    this.#editing = new Editing(part(dialog, "[data-fighter]"));
    this.#mentioned = controlsOf(this.#editing.form)
      .map((control) => ({ control, name: control.name, label: control.labels?.[0]?.textContent?.trim() ?? "" }))
      .filter(({ name }) => name !== "name");
    this.#editing.form.addEventListener("input", () => this.#edited());
    dialog.addEventListener("click", (event) => this.#pressed(event));
    dialog.addEventListener("cancel", () => this.close());
    dialog.addEventListener("close", () => dialog.open || history.closed());
  }

  /**
   * @param {string} fighter
   * @param {string} [counter] The one counter to change. The panel then closes once it is changed.
   * @param {number} [copies] How many more like this one are wanted, once it is filled in.
   */
  open(fighter, counter = "", copies = 0) {
    this.fighter = fighter;
    this.#copies = copies;
    this.dialog.dataset.only = counter;
    this.#counters.reset(counter);
    for (const group of parts(this.dialog, "details")) group.removeAttribute("open");
    this.say(copies ? `Fill in one, and Done makes ${copies + 1} alike.` : "");
    showStatBlock(part(this.dialog, ".ts-stat-block"), counter ? "" : (this.log.fighters.get(fighter)?.creature ?? ""));
    shown = this;
    history.opening();
    if (!this.dialog.open) this.dialog.showModal();
    part(this.dialog, ".ts-editor-body").scrollTop = 0;
    this.refresh();
    // Opened on the whole fighter, it does not bring up the keyboard.
    part(this.dialog, counter ? ".ts-counter:not([hidden]) input" : "[data-do=close]").focus();
  }

  close() {
    finishTyping();
    const [fighter, copies] = [this.log.fighters.get(this.fighter), this.#copies];
    this.#copies = 0;
    this.dialog.close();
    history.closed();
    if (!(fighter && copies)) return;
    enter(this.log, Array(copies).fill(copyOf(fighter, this.dialog.dataset.passing?.split(" ") ?? [])));
  }

  /** Show the fighter as the log now has them. */
  refresh() {
    if (!this.dialog.open) return;
    const fighter = this.log.fighters.get(this.fighter);
    if (!fighter) return this.close();
    part(this.dialog, "h2").textContent = this.log.nameOf(this.fighter);
    this.#counters.draw();
    if (!isTyping()) this.#editing.show(fighter.inputs);
    if (!this.dialog.dataset.only) this.#check(fighter.inputs);
  }

  /**
   * Return the fields that are filled in, in the form's own words. A field that holds a fighter's id gives their name.
   * @param {Inputs} inputs
   */
  summary(inputs) {
    return this.#mentioned
      .filter(({ name }) => inputs[name])
      .map(({ control, name, label }) => {
        const text = this.log.fighters.has(inputs[name]) ? this.log.nameOf(inputs[name]) : inputs[name];
        if (control instanceof HTMLSelectElement) {
          return [...control.options].find(({ value }) => value === text)?.text ?? text;
        }
        return name === "note" ? text : text === "true" ? label : `${label}\u00a0${text}`;
      })
      .join(" · ");
  }

  /** @param {(string | Node)[]} words */
  say(...words) {
    part(this.dialog, ".ts-status").replaceChildren(...words);
  }

  #edited() {
    const set = this.#editing.changes();
    const paths = Object.keys(set).join();
    if (!paths) return;
    const cleared = this.#mentioned.filter(({ name }) => set[name] === "").map(({ label }) => `${label} cleared`);
    const words = "name" in set ? `named ${set.name}` : this.summary(set) || cleared.join(", ");
    const text = "name" in set ? `A fighter is ${words}` : `${this.log.nameOf(this.fighter)}: ${words}`;
    recordTyping(this.log, `${this.fighter} ${paths}`, text, { fighter: this.fighter, set });
  }

  /** @param {Inputs} inputs */
  async #check(inputs) {
    // The tracker itself reports a Python that has failed.
    const reply = await askSheet(this.sheet, "check", { inputs }, this).catch(() => null);
    if (reply) showReadings(this.#editing.form, reply.read_as, ...reply.faults);
  }

  /** @param {Event} event */
  async #pressed({ target }) {
    const { shift, do: task } = (target instanceof Element && target.closest("button")?.dataset) || {};
    if (target instanceof Element && target.closest(".ts-stat-block")) return;
    if ((task === "close" || task === "twin") && !(await this.#counters.settle())) return;
    const { log, fighter: id } = this;
    const fighter = log.fighters.get(id);
    if (task === "twin") this.#copies++;
    if (target === this.dialog || task === "close" || task === "twin" || !fighter) this.close();
    else if (task === "remove") log.record(`${log.nameOf(id)} leaves`, [{ fighter: id, leave: true }]);
    else if (shift) {
      const otherId = log.lineUp[log.lineUp.indexOf(id) + Number(shift)];
      const other = log.fighters.get(otherId);
      if (!other) return this.say(`${log.nameOf(id)} is already ${Number(shift) < 0 ? "first" : "last"}.`);
      const words = `${log.nameOf(id)} now acts ${Number(shift) < 0 ? "before" : "after"} ${log.nameOf(otherId)}`;
      log.record(words, [
        { fighter: id, place: other.place },
        { fighter: otherId, place: fighter.place },
      ]);
      this.say(`${words}.`);
    }
  }
}
