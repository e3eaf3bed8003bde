// This module holds <ts-calculator>, which draws its Question in the form, sends that to Python and shows the reply. It
// holds no rule or bound.

import { ask, restart } from "../core/engine.js";
import { announce, button, part, parts } from "../core/page.js";
import { RULINGS_CHANGED, setSwitches, timesChosen } from "../core/rulings.js";
import { copyLink } from "../core/sharing.js";
import { root } from "../core/site.js";
import { device, tab } from "../core/storage.js";
import { Answer } from "./answer.js";
import { controlsOf, fillForm, readForm, textOf } from "./form.js";
import { Question } from "./question.js";
import { catchUp, isBehind } from "./sides.js";
import { showSources } from "./sources.js";

/** @typedef {import("./form.js").Inputs} Inputs */

/** This event bubbles from a calculator after each reply, which is its `detail`. */
export const ANSWERED = "tableside:answered";
/** This event bubbles from a calculator whenever its form has been drawn from its question. */
export const DRAWN = "tableside:drawn";
export const LINK_KEY = "ts-calculator";
const RETRY = "tableside:retry";

function retryAll() {
  restart();
  document.dispatchEvent(new Event(RETRY));
}

export class CalculatorElement extends HTMLElement {
  /** This counts the reader's changes. Those that the fight makes are not counted. */
  edits = 0;
  /** These are the values in Python's last reply, by name. @type {Record<string, unknown>} */
  values = {};
  /** @type {import("./sides.js").Sheets} */
  sheets = new Map(JSON.parse(this.querySelector("ts-fill")?.getAttribute("data-sides") ?? "[]"));
  /** @type {Inputs} */
  #readings = {};
  /** These are the request that the answer on show belongs to, and the request now in the form. */
  #shown = "";
  #wanted = "";
  #turn = 0;
  #answer = new Answer(this);
  /** These tell the reader why a character no longer fills their side. @type {string[]} */
  #partings = [];
  /** @type {import("./question.js").Saved | undefined} */
  #beforeReset;
  #listening = new AbortController();
  #form = /** @type {HTMLFormElement} */ (part(this, "form"));
  #shape = this.#shapeOfForm();
  question = this.#restored();

  get calculator() {
    return this.getAttribute("name") ?? "";
  }

  connectedCallback() {
    this.#listening = new AbortController();
    const until = { signal: this.#listening.signal };
    this.#form.addEventListener("input", (event) => this.#edited(event), until);
    this.addEventListener("submit", (event) => event.preventDefault(), until);
    this.addEventListener("focusout", () => setTimeout(() => this.#answer.explain()), until);
    part(this, "[data-share]").addEventListener("click", () => this.#share(), until);
    part(this, "[data-reset]").addEventListener("click", () => this.#reset(), until);
    part(this, "[data-unreset]").addEventListener("click", () => this.#reset(this.#beforeReset), until);
    part(this, ".ts-lent button").addEventListener("click", () => this.#useMine(), until);
    document.addEventListener(RULINGS_CHANGED, () => this.#rulingChosen(), until);
    document.addEventListener(RETRY, () => this.dataset.state === "failed" && this.#calculate(), until);
    // An answer to the reader's own figures is not shown without them.
    const isOwn = [...this.question.fields.values()].some(({ source }) => source !== "example" && source !== "kept");
    if (isOwn || this.closest(".ts-excerpt")) this.unfold();
    // The calculators that are in view are answered first.
    const { top, bottom } = this.getBoundingClientRect();
    this.#draw();
    if (bottom >= 0 && top <= innerHeight) this.#calculate();
    else setTimeout(() => this.isConnected && this.#calculate());
  }

  disconnectedCallback() {
    this.#listening.abort();
  }

  /**
   * Change what is asked. Every change that the reader makes goes through here.
   * @param {(question: Question) => void} act
   */
  change(act) {
    [this.#partings, this.#beforeReset] = [[], undefined];
    this.edits++;
    act(this.question);
    this.#remember();
    this.#calculate();
  }

  /**
   * Ask a link's question. Any ruling named holds here alone, and leaves the reader's own as it is.
   * @param {Inputs} named These are the link's inputs and readings.
   * @param {{isExample?: boolean, address?: string}} [from]
   */
  open(named, from) {
    const only = (/** @type {boolean} */ isRuling) =>
      Object.fromEntries(Object.entries(named).filter(([name]) => Object.hasOwn(this.#readings, name) === isRuling));
    this.change((question) => question.open(only(false), only(true), from));
    this.unfold();
  }

  unfold() {
    this.querySelector(":scope > .ts-fold")?.setAttribute("open", "");
  }

  /** Answer afresh if a character or fighter who fills this has changed. */
  catchUp() {
    if (isBehind(this.question, this.sheets)) this.#calculate();
  }

  /** @returns {import("./question.js").Form} */
  #shapeOfForm() {
    const untouched = /** @type {HTMLFormElement} */ (this.#form.cloneNode(true));
    untouched.reset();
    const control = (/** @type {string} */ path) => controlsOf(this.#form).find(({ name }) => name === path);
    return {
      opening: readForm(untouched),
      kept: () => device.get(`kept:${this.calculator}`, /** @type {Inputs} */ ({})),
      isSeed: (path) => control(path)?.type === "hidden",
      isDice: (path) => Boolean(control(path)?.closest("[data-real-dice]")),
      timesChosen,
    };
  }

  /** Return what this tab last asked here, unless the reader began to type before this script ran. */
  #restored() {
    const { opening } = this.#shape;
    const defaults = parts(this, "[data-ruling]").map(({ dataset }) => [dataset.ruling, dataset.default]);
    this.#shown = JSON.stringify([opening, Object.fromEntries(defaults)]);
    const typed = controlsOf(this.#form).filter((each) => textOf(each) !== (opening[each.name] ?? ""));
    const question = new Question(this.#shape, typed.length ? {} : tab.get(`question:${this.calculator}`, {}));
    for (const control of typed) question.type(control.name, textOf(control));
    return question;
  }

  #remember() {
    tab.set(`question:${this.calculator}`, this.question.saved);
  }

  /** @param {Event} event */
  #edited(event) {
    this.#answer.isAwaited = true;
    const control = /** @type {HTMLInputElement} */ (event.target);
    const { name, type, value, dataset } = control;
    const removed = event instanceof CustomEvent && event.detail;
    if (type === "radio") return;
    if ("kept" in dataset) device.set(`kept:${this.calculator}`, { ...this.#shape.kept(), [name]: textOf(control) });
    this.change((question) => {
      if (removed) question.removeRow(removed);
      else if (type === "hidden") question.roll(name, value);
      // A whole list changes at once when a row is put back.
      else
        for (const each of type === "fieldset" ? controlsOf(control) : [control])
          question.type(each.name, textOf(each));
    });
  }

  /** Reset the form, or undo that by going `back` to a question. @param {import("./question.js").Saved} [back] */
  #reset(back) {
    const before = this.question.saved;
    this.change(() => {
      this.question = new Question(this.#shape, back);
      if (!back && JSON.stringify(before) !== JSON.stringify(this.question.saved)) this.#beforeReset = before;
    });
    part(this, this.#beforeReset ? "[data-unreset]" : "[data-reset]").focus({ preventScroll: true });
    announce(back ? "Put back" : "Reset");
  }

  #useMine() {
    this.change((question) => {
      for (const id of Object.keys(question.lent)) question.giveBack(id);
    });
  }

  #rulingChosen() {
    if (this.querySelector("[data-ruling]")) this.#calculate();
    else this.catchUp();
  }

  #draw() {
    const { question } = this;
    fillForm(this.#form, question.texts);
    showSources(this.#form, question);
    const { readings, differs } = setSwitches(this, question.lent);
    this.#readings = readings;
    part(this, ".ts-lent").hidden = !differs;
    part(this, ".ts-lent span").textContent = differs
      ? `This ${question.isTrying ? "example" : "link"} uses another ruling than yours.`
      : "";
    part(this, "[data-reset]").hidden = Boolean(this.#beforeReset);
    part(this, "[data-unreset]").hidden = !this.#beforeReset;
    const wanted = JSON.stringify([readForm(this.#form), readings]);
    if (wanted !== this.#wanted) this.querySelector(".ts-link")?.remove();
    this.#wanted = wanted;
    this.toggleAttribute("data-stale", wanted !== this.#shown);
    this.dispatchEvent(new Event(DRAWN, { bubbles: true }));
  }

  async #calculate() {
    const turn = ++this.#turn;
    const isCurrent = () => turn === this.#turn;
    const { calculator, question, sheets } = this;
    this.#answer.wait();
    this.#draw();
    try {
      if (isBehind(question, sheets)) {
        this.toggleAttribute("data-stale", true);
        this.#partings.push(...(await catchUp(question, sheets, { calculator, key: this, isCurrent })));
        if (!isCurrent()) return;
        this.#remember();
        this.#draw();
      }
      // Read back from the form, so that the answer is to what the reader sees.
      const message = { op: "calculate", calculator, inputs: readForm(this.#form), rulings: this.#readings };
      const reply = await ask([this.dataset.book ?? ""], { ...message, root: root.href }, this);
      if (!isCurrent()) return;
      this.#shown = this.#wanted;
      this.values = reply.values ?? {};
      this.#answer.show(reply, [...this.#partings, ...[...question.sides.values()].map(({ warning }) => warning)]);
      this.dispatchEvent(new CustomEvent(ANSWERED, { bubbles: true, detail: reply }));
    } catch (error) {
      if (isCurrent()) this.#answer.fail(error, button("Retry", retryAll));
    }
  }

  #share() {
    const home = this.querySelector(".ts-actions a");
    const link = new URL(home instanceof HTMLAnchorElement ? home.href : location.href);
    link.search = String(
      new URLSearchParams({ [LINK_KEY]: this.calculator, ...readForm(this.#form), ...this.#readings }),
    );
    if (!home) link.hash = this.id;
    copyLink(link.href, part(this, "[data-share]"), this);
  }
}
