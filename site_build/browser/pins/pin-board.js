// The board fills the Pins page. Each pin is cut afresh from its own page, so it always shows the current text.

import { dismiss, notify } from "../core/notices.js";
import { announce, button, element, part, parts } from "../core/page.js";
import { built } from "../core/site.js";
import { restoreFolds } from "../moving/place.js";
import { excerptOf, excerptShown, Gone, sourceOf } from "../previews/excerpts.js";
import { pins, savePins, urlOfPin } from "./pinned.js";

/** @typedef {import("./pinned.js").Pin} Pin */

const FEWEST_FOR_JUMPS = 3;

export class PinBoard {
  #jumps = element("ul", { class: "ts-jumps" });
  #list = element("div", { class: "ts-pin-list" });
  #empty = element("p", { class: "ts-pin-hint" });
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /**
   * These are the pins that Undo can bring back, with the newest last.
   * @type {{pin: Pin, from: number}[]}
   */
  #removed = [];

  /** @param {HTMLElement} place */
  constructor(place) {
    this.#empty.innerHTML = `Nothing is pinned yet. Tap ${built.pins.icon}<span class="ts-unseen">Pin</span> beside any
      heading or calculator to keep it here, on this device.`;
    place.replaceChildren(this.#jumps, this.#empty, this.#list);
    // The cards are shown all at once, as cards that arrived one by one would push each other about.
    this.#list.hidden = true;
    Promise.race([this.update(), new Promise((resolve) => setTimeout(resolve, 1500))]).then(() => {
      this.#list.hidden = false;
    });
  }

  /** Bring the cards into line with the saved pins. Those that stay keep what was typed or opened in them. */
  update() {
    const current = pins();
    const loading = [];
    for (const [address, card] of this.#cards) {
      if (current.some((pin) => pin.address === address)) continue;
      card.remove();
      this.#cards.delete(address);
    }
    for (const [place, pin] of current.entries()) {
      const card = this.#cards.get(pin.address) ?? this.#card(pin);
      if (!this.#cards.has(pin.address)) loading.push(this.#load(pin, card));
      this.#cards.set(pin.address, card);
      if (this.#list.children[place] !== card) this.#list.insertBefore(card, this.#list.children[place] ?? null);
      const [up, down] = parts(card, ".ts-pin-head button");
      up.ariaDisabled = String(place === 0);
      down.ariaDisabled = String(place === current.length - 1);
    }
    this.#empty.hidden = current.length > 0;
    this.#listJumps();
    return Promise.all(loading);
  }

  #listJumps() {
    const cards = parts(this.#list, ":scope > *");
    const jump = (/** @type {HTMLElement} */ card) =>
      element("li", {}, element("a", { href: `#${card.id}` }, part(card, "h2").textContent ?? ""));
    this.#jumps.replaceChildren(...cards.map(jump));
    this.#jumps.hidden = cards.length < FEWEST_FOR_JUMPS;
  }

  /** @param {Pin} pin */
  #card(pin) {
    // The id is the same on every visit, since the reader's place is kept by it.
    const id = `pin-${pin.address.replace(/[^a-z\d-]/gi, (sign) => `_${sign.charCodeAt(0)}_`)}`;
    /** @param {string} label @param {string} sign @param {(pressed: HTMLElement) => void} act */
    const control = (label, sign, act) => {
      const attributes = { type: "button", class: "ts-sign", "aria-label": label, "aria-describedby": `${id}-title` };
      const pressed = element("button", attributes, sign);
      pressed.addEventListener("click", () => act(pressed));
      return pressed;
    };
    const title = element("h2", { id: `${id}-title` }, element("a", { href: urlOfPin(pin).href }, pin.title));
    const head = element(
      "div",
      { class: "ts-pin-head" },
      element("div", {}, title, element("p", { class: "ts-source" })),
      control("Move up", "↑", (pressed) => this.#move(pin, -1, pressed)),
      control("Move down", "↓", (pressed) => this.#move(pin, 1, pressed)),
      control("Remove", "×", () => this.#remove(pin)),
    );
    return element("section", { id, class: "ts-pinned" }, head, element("div", { class: "ts-pin-body" }, "Loading…"));
  }

  /**
   * @param {Pin} pin
   * @param {HTMLElement} card
   */
  async #load(pin, card) {
    const body = part(card, ".ts-pin-body");
    try {
      const excerpt = await excerptOf(urlOfPin(pin));
      Object.assign(card.dataset, { state: "ready", book: excerpt.book });
      part(card, "h2 a").textContent = excerpt.title;
      part(card, ".ts-source").replaceChildren(...sourceOf(excerpt));
      body.replaceChildren(excerpt.body);
      restoreFolds(body);
      this.#listJumps();
      excerptShown();
    } catch (error) {
      const isGone = error instanceof Gone;
      card.dataset.state = isGone ? "gone" : "failed";
      const why = isGone
        ? ["This is no longer in the book under that name. Search for it, and pin it again."]
        : [`${/** @type {Error} */ (error).message} `, button("Retry", () => this.#load(pin, card))];
      body.replaceChildren(element("p", {}, ...why));
    }
  }

  /**
   * @param {Pin} pin
   * @param {number} step
   * @param {HTMLElement} pressed
   */
  #move(pin, step, pressed) {
    const list = pins();
    const from = list.findIndex((each) => each.address === pin.address);
    if (from < 0 || !list[from + step]) return;
    const { top } = pressed.getBoundingClientRect();
    list.splice(from + step, 0, ...list.splice(from, 1));
    const isSaved = savePins(list);
    // The button stays under the thumb, ready to be pressed again.
    scrollBy(0, pressed.getBoundingClientRect().top - top);
    pressed.focus();
    if (isSaved) announce(`${pin.title} is now ${from + step + 1} of ${list.length}`);
  }

  /** @param {Pin} pin */
  #remove(pin) {
    const list = pins();
    const from = list.findIndex((each) => each.address === pin.address);
    this.#removed.push({ pin, from });
    if (savePins(list.filter((_, place) => place !== from))) this.#offerUndo();
  }

  /** Offer to undo the last removal. Each Undo then offers the one before it. */
  #offerUndo() {
    const last = this.#removed.at(-1);
    if (!last) return dismiss();
    const undo = button("Undo", () => {
      this.#removed.pop();
      const isSaved = savePins(pins().toSpliced(last.from, 0, last.pin));
      this.#cards.get(last.pin.address)?.querySelector("a")?.focus();
      if (isSaved) this.#offerUndo();
    });
    notify(`Removed ${last.pin.title}.`, undo);
    undo.focus({ preventScroll: true });
  }
}
