// This module holds <ts-roll-table>, on which a reader rolls or types what real dice showed. Python names the row, and
// this marks it.

import { freshSeed } from "../calculators/form.js";
import { announce, button, element, parts } from "../core/page.js";
import { RULINGS_CHANGED } from "../core/rulings.js";
import { askDice, warmUp } from "./asking.js";
import { cellsOf, choiceFor, diceFor, keepChoice, questionOf, rollsOf, scopeOf } from "./table-rolls.js";
import { bookAt, spoken, wordsIn } from "./words.js";

export class RollTableElement extends HTMLElement {
  /** @type {import("./table-rolls.js").Roll[]} */
  #rolls = [];
  #menu = element("select", { "aria-label": "Which roll" });
  #button = button("Roll", () => this.#rollNow());
  #shown = element("input", {
    type: "text",
    placeholder: "or type it",
    "aria-label": "What real dice showed",
    autocomplete: "off",
    enterkeyhint: "go",
    maxlength: "200",
  });
  #result = element("output", { "aria-live": "off" });
  #change = button("⋯", () => this.#offer(this.#change.ariaExpanded !== "true"));
  #choices = element("div", { class: "ts-roll-choices" });
  #results = element("ul", { class: "ts-roll-results" });
  /**
   * This is the last roll, which is kept to be looked up again under another ruling.
   * @type {{seed: string} | {shown: string} | null}
   */
  #source = null;
  #turn = 0;
  #reruled = () => this.#roll.ruled && this.#source && this.#lookUp(this.#source, false);

  get #roll() {
    return this.#rolls[this.#menu.selectedIndex];
  }

  connectedCallback() {
    document.addEventListener(RULINGS_CHANGED, this.#reruled);
    if (this.#rolls.length) return;
    this.#rolls = rollsOf(this);
    for (const { dice, title, offers } of this.#rolls) {
      this.#menu.add(new Option(offers ? title : `${title} (${spoken(dice)})`));
    }
    this.#menu.hidden = this.#rolls.length < 2;
    this.#menu.addEventListener("change", () => this.#begin());
    // Scrolling to the row of a half-typed number would take the box away, so that waits for Enter.
    this.#shown.addEventListener("input", () => this.#typed(false));
    this.#shown.addEventListener("keydown", ({ key }) => key === "Enter" && this.#typed(true));
    this.#change.ariaLabel = "Change the dice";
    const controls = [this.#menu, this.#button, this.#shown, this.#change, this.#result];
    const bar = element("div", { class: "ts-roll-bar", lang: "en" }, ...controls, this.#results);
    for (const each of [bar, this.#choices]) {
      each.addEventListener("pointerenter", warmUp);
      each.addEventListener("focusin", warmUp);
    }
    // A copy of a live table brings a dead bar with it.
    for (const dead of parts(this, ":scope > :is(.ts-roll-bar, .ts-roll-choices)")) dead.remove();
    this.prepend(this.#choices, bar);
    this.#begin();
  }

  disconnectedCallback() {
    document.removeEventListener(RULINGS_CHANGED, this.#reruled);
  }

  #begin() {
    this.#clear();
    this.#offer(false);
  }

  /**
   * Show or hide the choices. The likely dice of a table in doubt, and the box for any word, always show.
   * @param {boolean} isOpen
   */
  async #offer(isOpen) {
    const roll = this.#roll;
    this.#change.ariaExpanded = String(isOpen);
    if (!(isOpen || roll.offers || wordsIn(roll.dice).length)) return this.#choices.replaceChildren();
    try {
      const { choicesFor } = await import("./choices.js");
      if (roll !== this.#roll || this.#change.ariaExpanded !== String(isOpen)) return;
      const changed = () => {
        this.#clear();
        this.#lookUp(null, false);
      };
      this.#choices.replaceChildren(
        ...choicesFor(roll, bookAt(this), changed, isOpen ? null : () => this.#offer(true)),
      );
      if (isOpen && this.#choices.getBoundingClientRect().top < 0 && document.activeElement === this.#change) {
        this.#choices.scrollIntoView({ block: "center" });
      }
    } catch (error) {
      this.#say("invalid", error instanceof Error ? error.message : "");
    }
  }

  /** Forget the last roll. The printed odds are hidden under other dice than the table's, until Python has theirs. */
  #clear() {
    const roll = this.#roll;
    const { keep = "", bonus = "", each = roll.each } = choiceFor(roll);
    const dice = diceFor(roll);
    const isOwn = dice === roll.dice && !keep && !bonus.trim();
    const added = bonus.trim().replace(/^(?=[^-+−–])/, "+");
    const words = [spoken(dice), keep && `twice, keep ${keep}`, added, each && roll.columns && "per column"];
    this.#turn += 1;
    this.#source = null;
    this.#shown.value = "";
    this.#button.textContent = dice ? `Roll ${words.filter(Boolean).join(" ")}` : "Roll…";
    this.#mark([]);
    if (!isOwn || roll.offers || wordsIn(dice).length) this.#showOdds([]);
    this.#say("static", isOwn ? roll.note : "");
  }

  #rollNow() {
    const roll = this.#roll;
    // To roll the only dice on offer is to choose them.
    if (roll.offers?.length === 1 && choiceFor(roll).dice === undefined) {
      keepChoice(roll, { ...choiceFor(roll), dice: roll.dice });
      this.#offer(this.#change.ariaExpanded === "true");
    }
    this.#clear();
    this.#lookUp({ seed: freshSeed() }, true);
  }

  /** @param {boolean} scrolls */
  #typed(scrolls) {
    return this.#shown.value.trim() ? this.#lookUp({ shown: this.#shown.value }, scrolls) : this.#clear();
  }

  /**
   * Ask Python for the row of a seed or of real dice. With no source, only the odds are wanted.
   * @param {{seed: string} | {shown: string} | null} source
   * @param {boolean} scrolls
   */
  async #lookUp(source, scrolls) {
    const turn = ++this.#turn;
    const roll = this.#roll;
    this.#source = source;
    this.#mark([]);
    this.#say("loading", "…");
    const reply = await askDice({ ...questionOf(roll, bookAt(this)), ...source }, this);
    if (!reply || turn !== this.#turn) return;
    if (!reply.ok) {
      const { message, unfinished, field } = reply.error;
      if (!source) this.#showOdds([]);
      this.#say(unfinished ? "unfinished" : "invalid", message);
      if (field && scrolls) await this.#askFor(field);
      return announce(unfinished && !field ? "" : message);
    }
    const isSettled = !roll.offers || choiceFor(roll).dice;
    this.#showOdds(isSettled ? reply.chances : []);
    if (!source) return this.#say("static", isSettled ? reply.note : "");

    /** @type {import("./table-rolls.js").Found[]} */
    const found = reply.found;
    const cells = this.#mark(found);
    const text = found.map((each) => each.text).join(", ");
    // Whoever rolls real dice rolls those in the result too.
    const leadsOn = cells.some((cell) => cell.matches("[data-leads], [data-offers], :has(ts-roll)"));
    if ("seed" in source && (leadsOn || found.length > 1)) {
      const lines = await import("./results.js").then(
        ({ Chain }) => new Chain(this).lines(roll, found, scopeOf(this)),
        (error) => [element("li", {}, error.message)],
      );
      if (turn !== this.#turn) return;
      this.#results.replaceChildren(...lines);
    }
    this.#say("ready", text);
    this.#result.dataset.value = found.map((each) => each.total).join(" ");
    announce([text, this.#results.textContent || cells.slice(1).map((cell) => cell.textContent)].flat().join(". "));
    if (!scrolls || this.#results.firstChild) return;
    for (const cell of cells.slice(0, 2).reverse()) cell.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} word */
  async #askFor(word) {
    if (!this.#choices.firstChild) await this.#offer(true);
    [...this.#choices.querySelectorAll("input")].find((input) => input.name === word)?.focus();
  }

  /** @param {import("./table-rolls.js").Found[]} found */
  #mark(found) {
    const scope = scopeOf(this);
    const cells = found.length ? cellsOf(scope, this.#roll, found).flat() : [];
    for (const cell of parts(scope, `[aria-current][data-row*="${this.#roll.id}-"]`)) cell.ariaCurrent = null;
    for (const cell of cells) cell.ariaCurrent = "true";
    this.#results.replaceChildren();
    return cells;
  }

  /** @param {string[]} chances These are each row's chance. There are none if all are alike. */
  #showOdds(chances) {
    const { id } = this.#roll;
    for (const key of parts(scopeOf(this), `[data-key][data-row*="${id}-"]`)) {
      const chance = chances[Number(key.dataset.row?.split(`${id}-`)[1].split(" ")[0])];
      if (chance) key.dataset.chance = chance;
      else delete key.dataset.chance;
    }
  }

  /** @param {string} state @param {string} words */
  #say(state, words) {
    this.dataset.state = state;
    this.#result.textContent = words;
    delete this.#result.dataset.value;
  }
}
