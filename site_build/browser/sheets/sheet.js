// This module holds <ts-sheet>, which saves each change to a character as typed, and shows what Python makes
// of it.

import { freshSeed, showReadings } from "../calculators/form.js";
import { announce, button, element, part, parts } from "../core/page.js";
import { RULINGS_CHANGED, setSwitches } from "../core/rulings.js";
import { copyLink } from "../core/sharing.js";
import { built, root } from "../core/site.js";
import { join } from "../fights/joining.js";
import { go } from "../moving/router.js";
import {
  amend,
  askSheet,
  bookOf,
  CHARACTER,
  character,
  everyCharacter,
  kinds,
  nameIn,
  shownName,
} from "../saved/characters.js";
import { edit } from "../saved/edits.js";
import { asFragment, exportOne, fromFragment, LINK_START } from "../saved/exporting.js";
import { newId, read, watch, write } from "../saved/records.js";
import { need } from "../saved/shapes.js";
import { reportSaving } from "../saved/storage-status.js";
import { gist } from "../saved/versions.js";
import { noticesFor } from "./character-notices.js";
import { Editing, failure } from "./editing.js";

/** @typedef {import("../calculators/form.js").Inputs} Inputs */

const PAUSE_BEFORE_SPEAKING = 900;
/** A press that is waiting for Python is dropped if the reader leaves, so they must not take it for done. */
const WAITING = "Not done yet: the sheet is still loading…";

export class SheetElement extends HTMLElement {
  /** The character's id is "" until it is first saved. @type {import("../saved/shapes.js").Character} */
  #character = { id: "", sheet: this.getAttribute("name") ?? "", inputs: {} };
  #sample = "";
  /** These words say where the character came from. @type {(string | Node)[]} */
  #origin = [];
  /** This is the part of the address that names what is open. @type {string | null} */
  #address = null;
  /** @type {{read_as: Inputs, faults: import("../calculators/form.js").Refusal[]} | null} */
  #reply = null;
  #isSaving = false;
  #speaking = 0;
  #editing = new Editing(part(this, "form"));
  #listening = new AbortController();

  connectedCallback() {
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const { form } = this.#editing;
    for (const actions of parts(form, "[data-after]")) {
      part(form, `[name="${actions.dataset.after}"]`).closest(".ts-field, fieldset")?.after(actions);
    }
    form.addEventListener("input", () => this.#save(this.#editing.changes()), { signal });
    form.addEventListener("focusout", () => setTimeout(() => this.#explain()), { signal });
    this.addEventListener("click", (event) => this.#pressed(event), { signal });
    document.addEventListener(RULINGS_CHANGED, (event) => this.#ruled(event), { signal });
    watch((key) => (key === null || key === CHARACTER + this.#character.id) && this.#changedElsewhere(), signal);
    reportSaving(this, signal);
  }

  disconnectedCallback() {
    this.#listening.abort();
  }

  /** Open whatever the address names: a saved character, a sample, a shared one, or a blank sheet. */
  async follow() {
    const shared = location.hash.startsWith(LINK_START) ? location.hash : "";
    const address = location.search + shared;
    if (address === this.#address) return;
    this.#address = address;
    const asked = new URLSearchParams(location.search);
    const [id, sample] = [asked.get("character"), asked.get("sample")];
    /** @type {Record<string, Inputs>} */
    const samples = JSON.parse(this.dataset.samples ?? "{}");
    const { sheet } = this.#character;
    /** @type {import("../saved/shapes.js").Character} */
    let opened = { id: "", sheet, inputs: {} };
    this.#sample = "";
    this.#origin = [];
    try {
      if (shared) {
        const sent = await fromFragment(shared);
        need(sent.sheet === sheet, `it is for another sheet, ${sent.sheet}`);
        opened = { ...opened, inputs: sent.inputs, rulings: sent.rulings, losses: sent.losses };
        this.#origin = ["Shared with you, and not yet saved. ", button("Keep it", () => this.#keep())];
      } else if (id) {
        const saved = character(id);
        need(
          read(CHARACTER + id) !== null,
          "that character is not on this device. Its owner can send it with “Copy link”",
        );
        need(saved, "that character's record is damaged. “All characters” can still export it");
        need(saved.sheet === sheet, `it is for another sheet, ${saved.sheet}`);
        opened = saved;
      } else if (sample) {
        need(Object.hasOwn(samples, sample), "this book has no such sample");
        opened = { ...opened, inputs: samples[sample] };
        this.#sample = sample;
        this.#origin = ["A sample. Change it, and the copy is yours."];
      }
    } catch (error) {
      const words = `This link cannot be opened: ${/** @type {Error} */ (error).message}. Below is a blank sheet.`;
      this.#origin = [element("span", { class: "ts-alarm" }, words)];
    }
    if (address !== this.#address) return;
    this.#character = opened;
    const isBlank = !Object.keys(opened.inputs).length;
    this.toggleAttribute("data-stale", !isBlank || Boolean(this.#reply));
    this.#turnTo(isBlank ? "edit" : "sheet");
    this.#editing.show(opened.inputs);
    this.#calculate();
  }

  /** @param {Inputs} changes */
  #save(changes) {
    if (!Object.keys(changes).length) return;
    if (this.#character.id) this.#write(changes);
    else this.#keepCopy(changes);
    clearTimeout(this.#speaking);
    this.#speaking = setTimeout(() => announce(this.dataset.spoken ?? ""), PAUSE_BEFORE_SPEAKING);
  }

  /** Save the character on show, unless it is here already. */
  #keep() {
    const twin = [...everyCharacter().values()].find(
      (each) => each && !each.deleted && gist(each) === gist(this.#character),
    );
    if (!twin) return this.#keepCopy({});
    this.#character = twin;
    this.#origin = ["You had already kept this character. This is your copy."];
    this.#showAddress();
    this.#calculate();
  }

  #showAddress() {
    this.#address = `?character=${this.#character.id}`;
    history.replaceState(history.state, "", location.pathname + this.#address);
  }

  /** A ruling chosen while this character is on show is meant for it too. @param {Event} event */
  #ruled(event) {
    const { [/** @type {CustomEvent} */ (event).detail]: replaced, ...rulings } = this.#character.rulings ?? {};
    if (replaced) this.#amend({ rulings });
    else this.#calculate();
  }

  /** @param {Parameters<typeof amend>[1]} changes */
  #amend(changes) {
    this.#character = amend(this.#character, changes);
    this.#calculate();
  }

  /** Save what is on show under a new id. @param {Inputs} changes */
  #keepCopy(changes) {
    this.#character = { ...this.#character, id: newId(), received: undefined, versionOf: undefined };
    this.#sample = "";
    // The first keystroke must not move the form, so a line that was there stays.
    this.#origin = this.#origin.length ? ["This is now your own copy."] : [];
    this.#showAddress();
    this.#write(changes);
  }

  /** @param {Inputs} changes */
  #write(changes) {
    this.#isSaving = true;
    this.#character = edit(this.#character, changes);
    this.#isSaving = false;
    this.#calculate();
  }

  #changedElsewhere() {
    const saved = character(this.#character.id);
    if (this.#isSaving || !saved) return;
    this.#character = saved;
    this.#editing.show(saved.inputs);
    this.#calculate();
  }

  async #calculate() {
    const { sheet, inputs, rulings, id, deleted } = this.#character;
    const title = part(this, ".ts-title strong");
    const name = shownName(this.#character);
    title.textContent = Object.keys(inputs).length ? name : (title.dataset.blank ?? "");
    part(this, "[data-do=delete]").hidden = !id || Boolean(deleted);
    setSwitches(this, rulings);
    const shown = this.#character;
    // A notice's Undo may be pressed after another character has been opened.
    const amendOpen = (/** @type {import("./character-notices.js").Amendment} */ amendment) => {
      if (id === this.#character.id) this.#amend(amendment(this.#character));
      else amend(shown, amendment(character(id) ?? shown));
    };
    part(this, ".ts-carried").replaceChildren(...noticesFor(this, this.#character, amendOpen));
    this.dataset.state = "loading";
    this.#say(...(deleted ? ["This character is deleted. ", button("Restore", () => this.#write({}))] : this.#origin));
    try {
      const reply = await askSheet(sheet, "show", { inputs, rulings, sample: this.#sample }, this);
      if (!reply) return;
      this.#reply = reply;
      for (const each of parts(this, "[data-part]")) each.innerHTML = reply.html[each.dataset.part ?? ""];
      const cautions = reply.cautions ? `, ${reply.cautions} warning${reply.cautions > 1 ? "s" : ""}` : "";
      part(this, "[data-show=sheet] span").textContent = cautions;
      this.dataset.spoken = reply.html.spoken + cautions;
      this.removeAttribute("data-stale");
      this.dataset.state = "ready";
      this.#explain();
    } catch (error) {
      this.toggleAttribute("data-stale", true);
      this.dataset.state = "failed";
      this.#say("What you type is still saved, but cannot be worked out. ", ...failure(error, () => this.#calculate()));
    }
  }

  #explain() {
    if (this.#reply) showReadings(this.#editing.form, this.#reply.read_as, ...this.#reply.faults);
  }

  /** @param {(string | Node)[]} words */
  #say(...words) {
    const status = part(this, ".ts-status");
    const text = words.map((each) => (each instanceof Node ? each.textContent : each)).join("");
    if (status.textContent !== text) status.replaceChildren(...words);
  }

  /** @param {string} view */
  #turnTo(view) {
    this.dataset.view = view;
    for (const each of parts(this, "[data-show]")) each.ariaPressed = String(each.dataset.show === view);
    if (this.getBoundingClientRect().top < 0) this.scrollIntoView();
  }

  /** @param {Event} event */
  #pressed({ target }) {
    const pressed = target instanceof Element && target.closest("button");
    if (!pressed) return;
    const { show, action, do: task } = pressed.dataset;
    const mine = { ...this.#character, id: this.#character.id || newId() };
    if (show) this.#turnTo(show);
    else if (action) this.#act(Number(action), pressed);
    else if (task === "print") print();
    else if (task === "export") exportOne(mine);
    else if (task === "share") {
      const link = asFragment(mine).then((fragment) => new URL(kinds[mine.sheet].url, root).href + fragment);
      copyLink(link, pressed, this);
    } else if (task === "join") this.#join();
    else if (task === "delete") {
      write(CHARACTER + mine.id, { ...(character(mine.id) ?? mine), deleted: true });
      go(new URL(built.sheets.library, root));
    } else if (task === "copy") {
      this.#origin = [""];
      this.#keepCopy({ name: `${nameIn(mine.inputs)} (copy)` });
      this.#editing.show(this.#character.inputs);
      this.#turnTo("edit");
    }
  }

  async #join() {
    // A fighter finds their sheet among the samples and the saved characters, so any other is saved first.
    if (this.#character.deleted) this.#write({});
    else if (!(this.#character.id || this.#sample)) this.#keep();
    const { id, sheet, inputs, rulings, losses } = this.#character;
    if (!this.#reply) this.#say(WAITING);
    try {
      await join(sheet, this.#sample ? `${sheet}/${this.#sample}` : id, { inputs, rulings, losses });
      go(new URL(`${built.sheets.tracker}?book=${bookOf(sheet)}`, root));
    } catch (error) {
      this.#say(...failure(error, () => this.#join()));
      this.scrollIntoView();
    }
  }

  /**
   * @param {number} action
   * @param {HTMLButtonElement} pressed
   */
  async #act(action, pressed) {
    const status = part(pressed.parentElement ?? this, "[role=status]");
    const asked = this.#character;
    if (!this.#reply) status.textContent = WAITING;
    try {
      const { sheet, inputs, rulings } = asked;
      const reply = await askSheet(sheet, "act", { action, inputs, rulings, seed: freshSeed() }, status);
      if (!reply) return;
      need(asked === this.#character, "The sheet changed meanwhile, so nothing was done.");
      this.#save(reply.changes);
      this.#editing.show(this.#character.inputs);
      status.textContent = reply.words;
    } catch (error) {
      status.replaceChildren(...failure(error, () => this.#act(action, pressed)));
    }
  }
}
