// This module holds <ts-apply>, in which a tap on a fighter takes its calculator's result off one of their counters.

import { announce, element, parts } from "../core/page.js";
import { built, root } from "../core/site.js";
import { fightOf, figure } from "../fights/fight-log.js";
import { trouble } from "../saved/records.js";
import { ANSWERED } from "./calculator.js";
import { chip, Row } from "./chips.js";

export class ApplyElement extends Row {
  /**
   * This keeps a result that is still to be applied. Paying for a swing changes an input, which ends its roll.
   * @type {{amount: number | null, edits: number} | null}
   */
  #owed = null;
  /** This is the calculator's count of edits when a result was last applied from this row. */
  #appliedAt = -1;

  get #log() {
    return fightOf(this.widget.dataset.book ?? "");
  }

  /** This is the result on show, or null if that is not the answer to what is now in the form. */
  get #amount() {
    if (this.#owed?.edits === this.widget.edits) return this.#owed.amount;
    const value = this.widget.values[this.dataset.result ?? ""];
    return this.widget.dataset.state === "ready" && typeof value === "number" ? value : null;
  }

  connectedCallback() {
    const signal = this.listen();
    this.widget.addEventListener(ANSWERED, () => this.#draw(), { signal });
    // While its calculator is catching up with the fight, the answer will draw it.
    this.#log.addEventListener("change", () => this.widget.hasAttribute("data-stale") || this.#draw(), { signal });
    this.#draw();
  }

  /** @param {string} fighter @param {string} counter */
  #apply(fighter, counter) {
    const [log, amount, { edits }] = [this.#log, this.#amount, this.widget];
    if (amount === null) return;
    [this.#owed, this.#appliedAt] = [null, edits];
    for (const row of parts(this.widget, "ts-apply")) {
      if (row instanceof ApplyElement && row.#appliedAt !== edits) row.#owed = { amount: row.#amount, edits };
    }
    announce(log.told(log.count(fighter, counter, { by: -amount })));
  }

  #draw() {
    const [log, amount] = [this.#log, this.#amount];
    const [counter, label] = log.counters.find(([name]) => name === this.dataset.counter) ?? [""];
    this.hidden = !log.fighters.size;
    const chips = log.lineUp.map((id) => {
      const count = log.fighters.get(id)?.counters.get(counter);
      const made = chip(log.nameOf(id), () => this.#apply(id, counter));
      made.append(" ", element("b", {}, count ? figure(count.now) : "—"));
      made.disabled = amount === null;
      made.dataset.fighter = id;
      return made;
    });
    const { last } = log;
    const undo = last?.changes?.[0]?.counter === counter ? [chip("Undo", () => log.undo(last))] : [];
    const href = new URL(`${built.sheets.tracker}?book=${this.widget.dataset.book}`, root).href;
    const words = `${label} ${amount === null ? "" : `−${figure(amount)}`}`;
    const [focused, scrolled] = [parts(this, ":focus")[0], parts(this, "div")[0]?.scrollLeft];
    // While no name can take the focus, the row does, so that a keyboard can scroll it.
    const list = element("div", chips.every((each) => each.disabled) ? { tabindex: "0" } : {}, ...chips);
    this.replaceChildren(element("a", { href }, trouble() ? "Not saved" : words), list, ...undo);
    list.scrollLeft = scrolled ?? 0;
    if (focused) (chips.find((each) => each.dataset.fighter === focused.dataset.fighter) ?? chips[0])?.focus();
  }
}
