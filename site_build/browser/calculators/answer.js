// This module shows Python's reply in a calculator: the answer, or why there is none.

import { announce, part, parts } from "../core/page.js";
import { showReadings } from "./form.js";

/** @typedef {{ok: boolean, read_as?: import("./form.js").Inputs, error?: import("./form.js").Refusal, html?: Record<string, string>}} Reply */

const PAUSE_BEFORE_SPEAKING = 700;

export class Answer {
  /** This is true if the reader has typed since the last reply, so that the next is to be spoken. */
  isAwaited = false;
  /** @type {Reply | null} */
  #reply = null;
  /** @type {(string | undefined)[]} */
  #warnings = [];
  #speaking = 0;
  #widget;

  /** @param {HTMLElement} widget */
  constructor(widget) {
    this.#widget = widget;
  }

  wait() {
    if (this.#widget.dataset.state === "failed") this.#say();
    this.#widget.dataset.state = "loading";
  }

  /**
   * @param {Reply} reply
   * @param {(string | undefined)[]} warnings These are about the characters who fill the calculator.
   */
  show(reply, warnings) {
    const { ok, html, error } = reply;
    [this.#reply, this.#warnings] = [reply, warnings];
    if (html) for (const each of parts(this.#widget, "[data-part]")) each.innerHTML = html[each.dataset.part ?? ""];
    else this.#clear();
    this.#settle(ok ? "ready" : error?.unfinished ? "unfinished" : "invalid");
    this.explain();
    clearTimeout(this.#speaking);
    const words = html?.spoken ?? (error?.unfinished ? "" : error?.message);
    if (this.isAwaited && words) this.#speaking = setTimeout(() => announce(words), PAUSE_BEFORE_SPEAKING);
    this.isAwaited = false;
  }

  /** Say under each field how it was read. That depends on the focus too, so it is done again when that moves. */
  explain() {
    if (!this.#reply || ["loading", "failed"].includes(this.#widget.dataset.state ?? "")) return;
    const { read_as: readAs = {}, error = null } = this.#reply;
    const isPlaced = showReadings(part(this.#widget, "form"), readAs, error);
    this.#say([...this.#warnings, !isPlaced && error?.message].filter(Boolean).join(" "));
  }

  /**
   * Say that Python is not answering. An answer that is still the form's stays.
   * @param {unknown} error
   * @param {HTMLElement} retry
   */
  fail(error, retry) {
    if (this.#widget.hasAttribute("data-stale")) this.#clear();
    this.#settle("failed");
    this.#say(`${error instanceof Error ? error.message : error} `, retry);
  }

  /** @param {string} state */
  #settle(state) {
    this.#widget.removeAttribute("data-stale");
    this.#widget.dataset.state = state;
  }

  /** Empty the answer. The headline keeps its labels so that the form does not jump, unless they hold old figures. */
  #clear() {
    for (const label of parts(this.#widget, "[data-part=headline] dt")) {
      if (/\d/.test(label.textContent ?? "")) label.textContent = "Result";
    }
    for (const output of parts(this.#widget, "[data-part=headline] output")) {
      output.textContent = "—";
      delete output.dataset.value;
    }
    for (const each of parts(this.#widget, "[data-part]:not([data-part=headline])")) each.replaceChildren();
  }

  /** @param {(string | Node)[]} words */
  #say(...words) {
    part(this.#widget, ".ts-status").replaceChildren(...words.filter(Boolean));
  }
}
