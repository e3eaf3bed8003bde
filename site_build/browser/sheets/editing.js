// This module holds what a sheet and a fighter's form share. It tells what the reader has changed, and says when Python
// has failed.

import { fillForm, readForm } from "../calculators/form.js";
import { restart } from "../core/engine.js";
import { button, parts } from "../core/page.js";

/** @typedef {import("../calculators/form.js").Inputs} Inputs */

/** This wraps a form and reports only the fields that the reader has changed, so that the rest are left alone. */
export class Editing {
  /** @type {Inputs} */
  #held = {};

  /** @param {HTMLElement} form */
  constructor(form) {
    this.form = form;
    form.addEventListener("submit", (event) => event.preventDefault());
  }

  /** @param {Inputs} inputs */
  show(inputs) {
    fillForm(this.form, inputs);
    this.#held = readForm(this.form);
    this.#showRelevant();
  }

  /** Return the texts that have changed since the last look, with "" for each that is now blank. @returns {Inputs} */
  changes() {
    const [before, now] = [this.#held, readForm(this.form)];
    this.#held = now;
    this.#showRelevant();
    const paths = Object.keys({ ...before, ...now }).filter((path) => before[path] !== now[path]);
    return Object.fromEntries(paths.map((path) => [path, now[path] ?? ""]));
  }

  /** Hide each field that is only for other choices of the first menu in its record. */
  #showRelevant() {
    for (const record of [this.form, ...parts(this.form, "li, fieldset")]) {
      const menu = record.querySelector("select")?.value ?? "";
      for (const control of parts(record, "[data-for]")) {
        const field = /** @type {HTMLElement} */ (control.closest(".ts-field"));
        if (field.closest("li, fieldset, form") === record)
          field.hidden = !control.dataset.for?.split(" ").includes(menu);
      }
    }
  }
}

/**
 * Return the words for a failure, with a way to try again unless Python simply refused.
 * @param {unknown} error
 * @param {() => void} again
 */
export function failure(error, again) {
  const { message, cause } = /** @type {Error} */ (error);
  const retry = button("Retry", () => {
    restart();
    again();
  });
  return cause === "refused" ? [message] : [`${message} `, retry];
}
