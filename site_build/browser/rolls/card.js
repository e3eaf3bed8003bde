// This module holds the card that shows one roll, with each die and the odds. It first asks for the number of any word
// in the roll that it does not know.

import { LINK_KEY } from "../calculators/calculator.js";
import { freshSeed } from "../calculators/form.js";
import { announce, button, element } from "../core/page.js";
import { tellRolled } from "../core/rolled.js";
import { built, root } from "../core/site.js";
import { askDice } from "./asking.js";
import { Chain } from "./results.js";
import { bookAt, box, keepNumber, numberFor, plainly, wordsIn } from "./words.js";

const MARGIN = 8;

/** A card is a popover, so the browser closes it on Escape or a tap elsewhere, and gives the focus back. */
export class Card {
  #headline = element("div", { "data-part": "headline" });
  #details = element("div", { "data-part": "details" });
  #card = element("div", { class: "ts-roll-card md-typeset", popover: "auto", role: "dialog", lang: "en" });
  #again = button("Roll again", () => this.#roll());
  #odds = element("a", { class: "ts-button" }, "Odds or real dice");
  #anchor;
  #message;
  #turn = 0;

  /** @param {HTMLElement} anchor */
  constructor(anchor) {
    const card = this.#card;
    const book = bookAt(anchor);
    const [dice, dialect, unit] = ["dice", "dialect", "unit"].map((name) => anchor.getAttribute(name) ?? "");
    const numbers = Object.fromEntries(wordsIn(dice).map((word) => [word, numberFor(book, word)]));
    this.#anchor = anchor;
    this.#message = { op: "roll", dice: dice || (anchor.textContent ?? ""), dialect, unit, numbers };
    const boxes = Object.keys(numbers).map((word) =>
      box(word, numbers[word], (typed) => {
        numbers[word] = typed;
        keepNumber(book, word, typed);
        this.#wait();
      }),
    );
    const words = element("div", { class: "ts-roll-fields" }, ...boxes);
    words.addEventListener("keydown", ({ key }) => key === "Enter" && this.#roll());
    const close = button("×", () => card.hidePopover());
    close.classList.add("ts-roll-close");
    close.ariaLabel = "Close";
    const actions = element("div", { class: "ts-roll-actions" }, this.#again, this.#odds);
    card.setAttribute("aria-label", `Roll of ${plainly(this.#message.dice)}`);
    card.append(close, this.#headline, words, this.#details, actions);
    card.addEventListener("toggle", () => card.matches(":popover-open") || card.remove());
    this.#odds.addEventListener("click", () => setTimeout(() => card.remove()));
    this.#offerOdds(boxes.length || anchor.hasAttribute("table") ? "" : this.#message.dice);
    this.#headline.append(`Rolling ${plainly(this.#message.dice)}…`);
    // The card goes inside whatever holds the dice, so that it leaves with that and is not inert behind a dialog.
    (anchor.closest("dialog, [popover], article") ?? document.body).append(card);
    card.showPopover();
    new ResizeObserver(() => this.#place()).observe(card);
    this.#place();
    this.#again.focus({ preventScroll: true });
    this.#roll();
  }

  /** Clear the card, so that no total stays on show beside numbers that it was not rolled with. */
  #wait() {
    this.#turn += 1;
    this.#headline.replaceChildren(plainly(this.#message.dice));
    this.#details.replaceChildren();
    this.#again.textContent = "Roll";
    this.#offerOdds("");
    this.#settle("asking");
  }

  async #roll() {
    const blank = [...this.#card.querySelectorAll(".ts-roll-fields input")].find(
      (input) => input instanceof HTMLInputElement && !input.value.trim(),
    );
    if (blank instanceof HTMLElement) {
      this.#wait();
      return blank.focus();
    }
    const turn = ++this.#turn;
    this.#settle("loading");
    const table = this.#anchor.getAttribute("table");
    if (table) {
      const lines = await new Chain(this.#anchor).follow(table);
      if (turn !== this.#turn) return;
      this.#headline.replaceChildren(element("ul", { class: "ts-roll-results" }, ...lines));
      announce(this.#headline.textContent ?? "");
      return this.#settle("ready");
    }
    const reply = await askDice({ ...this.#message, seed: freshSeed() }, Card);
    if (!reply || turn !== this.#turn || !this.#card.isConnected) return;
    if (reply.ok) {
      this.#headline.innerHTML = reply.html.headline;
      this.#details.innerHTML = reply.html.details;
      this.#offerOdds(reply.rolled[0].dice);
    } else {
      this.#headline.replaceChildren(reply.error.message);
      this.#details.replaceChildren();
    }
    this.#again.textContent = "Roll again";
    announce(reply.ok ? reply.html.spoken : reply.error.message);
    this.#settle(reply.ok ? "ready" : "failed", reply);
  }

  /**
   * Set the card's state. A running fight listens, and adds a row that applies what was rolled.
   * @param {string} state
   * @param {import("../core/rolled.js").RolledReply} reply
   */
  #settle(state, reply = {}) {
    this.#card.dataset.state = state;
    tellRolled(this.#card, reply);
  }

  /** @param {string} dice */
  #offerOdds(dice) {
    const link = new URL(`${built.books.dice.url}#calculator-dice-odds`, root);
    const chosen = (this.#message.dialect.match(/\S+/g) ?? []).map((name) =>
      /^d\d+$/.test(name) ? ["dialect.die", name] : [`dialect.${name.replaceAll("-", "_")}`, "true"],
    );
    link.search = String(new URLSearchParams([[LINK_KEY, "dice.odds"], ["dice", dice], ...chosen]));
    this.#odds.href = link.href;
    this.#odds.hidden = !dice;
  }

  /** Put the card under the dice, or over them if there is more room there, and always on the screen. */
  #place() {
    const { left, top, bottom } = this.#anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = this.#card;
    const { clientWidth, clientHeight } = document.documentElement;
    const wanted = top > clientHeight - bottom ? top - MARGIN - height : bottom + MARGIN;
    /** @param {number} at @param {number} room */
    const within = (at, room) => Math.max(MARGIN, Math.min(at, room - MARGIN));
    style.left = `${scrollX + within(left, clientWidth - width)}px`;
    style.top = `${scrollY + within(wanted, clientHeight - height)}px`;
  }
}
