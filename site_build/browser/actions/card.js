// This module holds the card on which the GM chooses an action's target, sees its odds, rolls it and applies it. Python
// draws the card, and this keeps what the GM has entered.

import { chip } from "../calculators/chips.js";
import { freshSeed } from "../calculators/form.js";
import { part, parts } from "../core/page.js";
import { panel } from "../moving/layers.js";
import { failure } from "../sheets/editing.js";
import { redraw } from "./redraw.js";

/** @typedef {{text: string, changes: import("../saved/shapes.js").Change[], details: string[]}} Entry */

const DOUBLE_TAP_MS = 500;

/** @type {HTMLDialogElement | undefined} */
let shown;
const history = panel("isActing", () => shown?.close());

export class ActionCard {
  #actor = "";
  /** This is the action's place among the actor's, and its label. @type {[number, string]} */
  #action = [0, ""];
  /** @type {import("./asker.js").Offer} */
  #offer = { label: "", says: "", targets: [], most: 0 };
  /** @type {string[]} */
  #targets = [];
  #isAdding = false;
  /** This holds what has been typed and chosen, by each control's name. @type {Record<string, string>} */
  #given = {};
  /** These are the names of the boxes in which real dice have been typed. @type {Set<string>} */
  #realDice = new Set();
  /** @type {string | null} */
  #seed = null;
  #rolledAt = -Infinity;
  /** These are the fight in which the dice were thrown, and the entry that they would make in its log. */
  #fight = "";
  /** @type {Entry | null} */
  #entry = null;
  #notice = "";
  #asked = 0;
  #dialog;
  #asker;
  #applied;

  /**
   * @param {import("./asker.js").Asker} asker
   * @param {() => void} applied
   */
  constructor(asker, applied) {
    this.#asker = asker;
    this.#applied = applied;
    const dialog = /** @type {HTMLDialogElement} */ (part(document, `.ts-action[data-book="${asker.log.book}"]`));
    this.#dialog = dialog;
    dialog.addEventListener("input", ({ target }) => target instanceof HTMLInputElement && this.#entered(target));
    dialog.addEventListener("keydown", ({ key, target }) => {
      // Put the keyboard away.
      if (key === "Enter" && target instanceof HTMLInputElement) target.blur();
    });
    dialog.addEventListener("click", (event) => this.#pressed(event));
    dialog.addEventListener("close", () => dialog.open || history.closed());
  }

  /**
   * @param {string} actor
   * @param {number} place
   * @param {import("./asker.js").Offer} offer
   */
  open(actor, place, offer) {
    [this.#actor, this.#action, this.#offer] = [actor, [place, offer.label], offer];
    [this.#given, this.#isAdding, this.#rolledAt] = [{}, false, -Infinity];
    part(this.#dialog, "h2").textContent = `${this.#asker.log.nameOf(actor)}: ${offer.label}`;
    shown = this.#dialog;
    history.opening();
    this.#dialog.showModal();
    this.#aim(offer.most && offer.targets.length === 1 ? offer.targets : []);
    this.#part("body").scrollTop = 0;
  }

  /** Follow the fight, the sheets and the rulings. Dice do not outlast a change to the fight. */
  refresh() {
    if (!this.#dialog.open) return;
    const { fighters } = this.#asker.log;
    if (![this.#actor, ...this.#targets].every((id) => fighters.has(id))) return this.#dialog.close();
    if (this.#fight !== this.#standing() && this.#forgetDice()) this.#notice = "The fight has changed. Roll again.";
    this.#ask();
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#dialog, `[data-part=${name}]`);
  }

  /** @param {string} task */
  #button(task) {
    return part(this.#dialog, `[data-do=${task}]`);
  }

  #standing() {
    return JSON.stringify(this.#asker.fight([this.#actor, ...this.#targets]));
  }

  /** Drop the seed and the real dice, and say whether there were any. */
  #forgetDice() {
    const hadDice = this.#seed !== null || this.#realDice.size > 0;
    for (const name of this.#realDice) delete this.#given[name];
    this.#realDice.clear();
    this.#seed = null;
    return hadDice;
  }

  /** @param {string[]} targets */
  #aim(targets) {
    const { log } = this.#asker;
    const { most, targets: offered } = this.#offer;
    this.#targets = targets;
    this.#notice = "";
    this.#forgetDice();
    // What was set by hand was about another target.
    this.#given = Object.fromEntries(Object.entries(this.#given).filter(([name]) => !/^(set|by)\|/.test(name)));
    const chips = offered
      .filter((id) => most && log.fighters.has(id))
      .map((id) => {
        const made = chip(log.nameOf(id), () => {
          const others = this.#isAdding ? this.#targets.filter((each) => each !== id) : [];
          if (!this.#isAdding && this.#targets.join() === id) return;
          this.#aim(this.#isAdding && this.#targets.includes(id) ? others : [...others, id].slice(-most));
        });
        made.ariaPressed = String(targets.includes(id));
        return made;
      });
    const row = this.#part("targets");
    const focused = [...row.children].indexOf(/** @type {Element} */ (document.activeElement));
    row.replaceChildren(...chips);
    /** @type {HTMLElement} */ (row.parentElement).hidden = !most;
    this.#button("several").hidden = most < 2 || chips.length < 2;
    this.#button("several").ariaPressed = String(this.#isAdding);
    this.#dialog.toggleAttribute("data-aiming", most > 0 && !targets.length);
    chips[focused]?.focus();
    for (const name of ["headline", "body"]) this.#part(name).replaceChildren();
    this.#ask();
  }

  /** @param {HTMLInputElement} control */
  #entered(control) {
    // A ruling's switch is heard by calculators/switches.js, and the card is then refreshed.
    if (control.closest("[data-ruling]")) return;
    if (control.closest("[data-real-dice]")) this.#realDice.add(control.name);
    this.#given[control.name] = control.value;
    this.#ask();
  }

  async #ask() {
    const [asked, status] = [++this.#asked, part(this.#dialog, ".ts-status")];
    this.#entry = null;
    this.#fight = this.#standing();
    this.#button("apply").ariaDisabled = "true";
    if (this.#dialog.hasAttribute("data-aiming")) {
      status.textContent = this.#part("targets").children.length ? "" : "There is nobody to aim this at.";
      return this.#offerRoll(false, "aiming");
    }
    this.#dialog.dataset.state = "loading";
    // The first card may have to wait for more of Python.
    if (!this.#part("body").hasChildNodes()) status.textContent = "Working out the odds…";
    try {
      const about = { actor: this.#actor, action: this.#action, targets: this.#targets };
      const question = { ...JSON.parse(this.#fight), ...about, given: this.#given, seed: this.#seed };
      const reply = await this.#asker.ask(question, this);
      if (!reply || asked !== this.#asked) return;
      this.#entry = reply.entry;
      this.#part("headline").innerHTML = reply.headline;
      redraw(this.#part("body"), reply.body);
      status.textContent = reply.status || this.#notice;
      // An action that was settled with no dice has nothing to roll again.
      const hasDice = !reply.entry || reply.rolled.length > 0;
      this.#offerRoll(hasDice && !reply.status, reply.entry ? "rolled" : "ready");
      const said = parts(this.#part("headline"), "dt, dd, p").map((each) => each.textContent);
      part(this.#dialog, "[role=status]").textContent = reply.status || said.join(". ");
    } catch (error) {
      if (asked !== this.#asked) return;
      for (const name of ["headline", "body"]) this.#part(name).replaceChildren();
      status.replaceChildren(...failure(error, () => this.#ask()));
      this.#offerRoll(false, "failed");
    }
  }

  /**
   * @param {boolean} mayRoll
   * @param {string} state
   */
  #offerRoll(mayRoll, state) {
    const [roll, apply] = [this.#button("roll"), this.#button("apply")];
    roll.textContent = this.#entry && mayRoll ? "Roll again" : "Roll";
    roll.ariaDisabled = String(!mayRoll);
    apply.ariaDisabled = String(!this.#entry);
    roll.classList.toggle("ts-primary", !this.#entry);
    apply.classList.toggle("ts-primary", Boolean(this.#entry));
    this.#dialog.dataset.state = state;
  }

  /** @param {MouseEvent} event */
  #pressed({ target, timeStamp }) {
    const pressed = target instanceof Element && target.closest("button");
    const task = pressed && pressed.ariaDisabled !== "true" ? pressed.dataset.do : "";
    if (task === "cancel") this.#dialog.close();
    else if (task === "apply") this.#apply();
    else if (task === "several") {
      this.#isAdding = !this.#isAdding;
      this.#aim(this.#targets.slice(0, 1));
    } else if (task === "roll" && timeStamp - this.#rolledAt > DOUBLE_TAP_MS) {
      // Real dice stand until they have settled everything. Then another roll is a fresh one.
      if (this.#entry) this.#forgetDice();
      [this.#seed, this.#rolledAt, this.#notice] = [freshSeed(), timeStamp, ""];
      this.#ask();
    }
  }

  #apply() {
    const entry = this.#entry;
    if (!entry) return;
    if (this.#fight !== this.#standing()) return this.refresh();
    this.#entry = null;
    this.#dialog.close();
    this.#asker.log.record(entry.text, entry.changes, { details: entry.details });
    this.#applied();
  }
}
