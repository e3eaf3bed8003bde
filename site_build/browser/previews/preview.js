// A Preview is the open dialog that shows a linked rule: a sheet from the foot of a phone, or a card beside its link on
// a wide screen.

import { announce, button, element } from "../core/page.js";
import { pinButton } from "../pins/pinned.js";
import { excerptOf, excerptShown, Gone, sourceOf } from "./excerpts.js";

const CHARACTERS = 2500;
const MARGIN = 8;
const GAP = 6;

export const isNarrow = matchMedia("(width < 45em)");

/** @param {string} label @param {string} sign @param {() => void} pressed */
function signButton(label, sign, pressed) {
  const made = element("button", { type: "button", class: "ts-sign", "aria-label": label }, sign);
  made.addEventListener("click", pressed);
  return made;
}

export class Preview {
  dialog = element("dialog", { class: "ts-preview md-typeset", "aria-labelledby": "ts-preview-title" });
  #title = element("h2", { id: "ts-preview-title" });
  #source = element("p", { class: "ts-source" });
  #body = element("div", { class: "ts-preview-body", tabindex: "0", role: "group", "aria-label": "The rule" });
  #earlier = signButton("Previous preview", "‹", () => this.#back());
  #open = element("a", { class: "ts-button ts-open" }, "Open");
  #pin = element("span");
  /** @type {{url: URL, words: string, top: number}[]} */
  #trail = [];
  #turn = 0;

  /**
   * @param {HTMLAnchorElement} link
   * @param {() => void} dismiss
   */
  constructor(link, dismiss) {
    this.link = link;
    const names = element("div", {}, this.#title, this.#source);
    const head = element("div", { class: "ts-preview-head" }, this.#earlier, names, this.#pin);
    const foot = element("div", { class: "ts-preview-foot" }, button("Close", dismiss), this.#open);
    this.dialog.append(head, this.#body, foot);
    document.body.append(this.dialog);
  }

  get isModal() {
    return this.dialog.matches(":modal");
  }

  /** Show where a link leads, after whatever is on show. @param {HTMLAnchorElement} link */
  follow(link) {
    const last = this.#trail.at(-1);
    if (last) last.top = this.#body.scrollTop;
    this.#trail.push({ url: new URL(link.href), words: link.textContent ?? "", top: 0 });
    return this.#show();
  }

  #back() {
    this.#trail.pop();
    this.#show();
  }

  async #show() {
    const turn = ++this.#turn;
    const { url, words, top } = this.#trail[this.#trail.length - 1];
    const hadFocus = this.dialog.contains(document.activeElement);
    this.#open.href = url.href;
    this.#earlier.hidden = this.#trail.length < 2;
    this.#fill("loading", words, [], [], element("p", {}, "Loading…"));
    if (hadFocus) this.focus();
    try {
      const excerpt = await excerptOf(url, CHARACTERS);
      if (turn !== this.#turn || !this.dialog.isConnected) return;
      this.dialog.dataset.book = excerpt.book;
      this.#fill("ready", excerpt.title, sourceOf(excerpt), [pinButton(excerpt.url, excerpt.title)], excerpt.body);
      this.#body.scrollTop = top;
      excerptShown();
      if (hadFocus) announce(excerpt.title);
    } catch (error) {
      if (turn !== this.#turn) return;
      const why = error instanceof Gone ? "This rule is no longer there." : /** @type {Error} */ (error).message;
      const retry = button("Retry", () => this.#show());
      this.#fill("failed", words, [], [], element("p", { role: "alert" }, `${why} `, retry));
    }
  }

  /**
   * @param {string} state
   * @param {string} title
   * @param {(Node | string)[]} source
   * @param {Node[]} pin
   * @param {Node} body
   */
  #fill(state, title, source, pin, body) {
    this.dialog.dataset.state = state;
    this.#title.textContent = title;
    this.#source.replaceChildren(...source);
    this.#pin.replaceChildren(...pin);
    this.#body.replaceChildren(body);
  }

  /** Put the focus on the text, so that the arrow keys scroll it. */
  focus() {
    this.#body.focus({ preventScroll: true });
  }

  /**
   * Place the card on whichever side of the link has more room, growing away from it. The stylesheet ignores this on a
   * phone.
   */
  place() {
    const { left, top, bottom } = this.link.getClientRects()[0] ?? this.link.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    const isAbove = top > clientHeight - bottom;
    const lengths = {
      left: Math.max(MARGIN, Math.min(left - 24, clientWidth - this.dialog.offsetWidth - MARGIN)),
      "edge-at": (isAbove ? clientHeight - top : bottom) + GAP,
    };
    for (const [name, pixels] of Object.entries(lengths)) this.dialog.style.setProperty(`--ts-${name}`, `${pixels}px`);
    this.dialog.dataset.side = isAbove ? "above" : "below";
  }
}
