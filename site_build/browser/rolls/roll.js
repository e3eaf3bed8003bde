// This module holds <ts-roll>. A tap on one rolls its dice, or the table that it names, on a card beside it.

import { notify } from "../core/notices.js";
import { warmUp } from "./asking.js";

export class RollElement extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("pointerenter", warmUp);
    this.addEventListener("click", () => this.#open());
    this.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#open();
    });
  }

  connectedCallback() {
    this.tabIndex = 0;
    this.setAttribute("role", "button");
    this.setAttribute("aria-haspopup", "dialog");
  }

  async #open() {
    warmUp();
    try {
      const { Card } = await import("./card.js");
      if (this.isConnected) new Card(this);
    } catch (error) {
      notify(error instanceof Error ? error.message : String(error));
    }
  }
}
