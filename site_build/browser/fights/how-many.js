// This module holds the control for how many to add to a fight, which is a number between a minus and a plus.

import { element } from "../core/page.js";

const MOST = 50;

export class HowMany {
  #box = element("input", { type: "number", value: "1", min: "1", max: String(MOST), required: "" });
  element = element("span", { class: "ts-how-many" }, this.#step("Fewer", -1), this.#box, this.#step("More", 1));

  constructor() {
    this.#box.ariaLabel = "How many";
    this.#box.inputMode = "numeric";
  }

  /** Return the number, and put the box back to 1. If the box is wrong, the browser says why and this returns 0. */
  take() {
    if (!this.#box.reportValidity()) return 0;
    const count = this.#box.valueAsNumber;
    this.#box.value = "1";
    return count;
  }

  /**
   * @param {string} label
   * @param {number} by
   */
  #step(label, by) {
    const made = element("button", { type: "button", "aria-label": label }, by < 0 ? "−" : "+");
    made.addEventListener("click", () => this.#box.stepUp(by));
    return made;
  }
}
