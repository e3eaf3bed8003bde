// This module holds <ts-actions>, the bar under the thumb. It offers the actions of whoever's turn it is, and has a row
// of names from which to choose anyone else.

import { chip } from "../calculators/chips.js";
import { element, part } from "../core/page.js";
import { RULINGS_CHANGED } from "../core/rulings.js";
import { fightOf } from "../fights/fight-log.js";
import { CHARACTER } from "../saved/characters.js";
import { watch } from "../saved/records.js";
import { failure } from "../sheets/editing.js";
import { Asker } from "./asker.js";
import { ActionCard } from "./card.js";

export class ActionsElement extends HTMLElement {
  #asker = new Asker(this, fightOf(this.closest("ts-fight")?.getAttribute("data-book") ?? ""));
  #card = new ActionCard(this.#asker, () => this.#choose(this.#due));
  /** These are the fighter whose turn it is, and the one whose actions are on show. */
  #due = "";
  #actor = "";
  #drawn = { names: "", offers: "" };
  #listening = new AbortController();

  connectedCallback() {
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const refresh = () => {
      this.#card.refresh();
      if (!this.hidden) this.#list();
    };
    document.addEventListener(RULINGS_CHANGED, refresh, { signal });
    watch((key) => (key === null || key.startsWith(CHARACTER)) && refresh(), signal);
    this.#asker.log.addEventListener("change", () => this.#card.refresh(), { signal });
  }

  disconnectedCallback() {
    this.#listening.abort();
  }

  /**
   * Follow the order of turns. Someone chosen out of turn stays chosen until the turn passes.
   * @param {{fighters: string[]}[]} turns
   */
  show(turns) {
    const due = turns[0]?.fighters[0] ?? "";
    const stays = due === this.#due && this.#asker.log.fighters.has(this.#actor);
    this.#due = due;
    this.#choose(stays ? this.#actor : due);
  }

  /** @param {string} actor */
  #choose(actor) {
    const { log } = this.#asker;
    this.#actor = actor;
    this.hidden = !log.fighters.size;
    const [row, names] = [part(this, "[data-part=actors]"), log.lineUp.map((id) => [id, log.nameOf(id)])];
    if (this.#drawn.names !== JSON.stringify(names)) {
      this.#drawn.names = JSON.stringify(names);
      row.replaceChildren(...names.map(([id, name]) => chip(name, () => this.#choose(id))));
    }
    for (const [place, each] of [...row.children].entries()) {
      const isChosen = names[place][0] === actor;
      if (each.ariaPressed === String(isChosen)) continue;
      each.ariaPressed = String(isChosen);
      if (isChosen) row.scrollLeft += each.getBoundingClientRect().left - row.getBoundingClientRect().left - 60;
    }
    this.#list();
  }

  async #list() {
    const [actor, list] = [this.#actor, part(this, "[data-part=offers]")];
    /** @param {(string | Node)[]} words */
    const say = (...words) => {
      this.#drawn.offers = "";
      list.replaceChildren(element("p", {}, ...words));
      this.ariaBusy = "false";
    };
    if (!this.#asker.log.fighters.has(actor)) return say("Tap a name for that fighter's actions.");
    this.ariaBusy = "true";
    try {
      const reply = await this.#asker.ask({ ...this.#asker.fight([actor]), actor }, this);
      if (!reply || actor !== this.#actor) return;
      /** @type {import("./asker.js").Offer[]} */
      const offers = reply.actions;
      if (!offers.length) return say("This fighter has no actions.");
      this.ariaBusy = "false";
      const drawn = JSON.stringify([actor, offers]);
      if (drawn === this.#drawn.offers) return;
      this.#drawn.offers = drawn;
      const buttons = offers.map((offer, place) => {
        const words = [element("b", {}, offer.label), " ", element("small", {}, offer.says)];
        const made = element("button", { type: "button", class: "ts-button" }, element("span", {}, ...words));
        made.addEventListener("click", () => this.#card.open(actor, place, offer));
        return made;
      });
      list.replaceChildren(...buttons);
      list.scrollLeft = 0;
    } catch (error) {
      say(...failure(error, () => this.#list()));
    }
  }
}

customElements.define("ts-actions", ActionsElement);
