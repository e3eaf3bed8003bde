// This module holds the question that a calculator is being asked. It knows nothing of the page. Each field has one
// text and one source. The table gives each source, where its text comes from, and how long that lasts.
//
//   example   the form as it opens          goes, all of it, when a link, Try it or a character arrives
//   link      a link's whole question       its rulings last until the reader chooses that ruling anywhere
//   try       a worked example's            its dice and rulings last until the first edit
//   side      a character or a fighter      lasts until another is chosen for that side, or the reader types over it
//   typed     the reader                    lasts until Reset, or until the reader asks for one of the above
//   kept      the reader, on another visit  is no part of a link or of Try it
//   roll      the Roll button               takes the place of real dice, and lasts until any input changes

/** @typedef {Record<string, string>} Inputs */
/** @typedef {{text: string, source: "example" | "link" | "try" | "side" | "typed" | "kept" | "roll", side?: string}} Field */
/** @typedef {{source: string, name: string, fighter?: string}} Who This is a character, a sample or a fighter. */

/**
 * @typedef {object} Form
 * @property {Inputs} opening
 * @property {() => Inputs} kept
 * @property {(path: string) => boolean} isSeed
 * @property {(path: string) => boolean} isDice
 * @property {(ruling: string) => number} timesChosen It counts the reader's choices of this ruling, anywhere.
 */

/**
 * This is what a sheet gives for one side.
 * @typedef {object} Given
 * @property {Inputs} inputs
 * @property {string[]} owns These are fields, records, lists or rows. They are blank but for `inputs`.
 * @property {string[]} follows These are the fields that the rest depend on.
 * @property {string[]} variants
 * @property {string} variant
 * @property {string} [warning]
 * @property {{of: string, typed: Inputs}} [asked] This is the request that it answers.
 */

/** @typedef {Omit<Given, "inputs"> & {who: Who, spared: string[]}} Side `spared` has been typed since it was chosen. */

/**
 * @typedef {object} Saved
 * @property {[string, Field][]} fields
 * @property {[string, Side][]} sides
 * @property {[string, {reading: string, seen: number}][]} lent
 * @property {boolean} isTrying
 * @property {string} address
 */

/** @param {string} path @param {string[]} wholes */
export const isWithin = (path, wholes) => wholes.some((whole) => `${path}.`.startsWith(`${whole}.`));

/**
 * Say whether a path is in one row. A side that names a row adds to the list, which so gathers characters.
 * @param {string} path
 */
const isOneRow = (path) => /\.\d+(\.|$)/.test(path);

export class Question {
  /** @type {Map<string, Field>} */
  fields = new Map();
  /** These are the sides that are filled, with the one last chosen at the end. @type {Map<string, Side>} */
  sides = new Map();
  /** This is true while the question is a worked example that has not been edited. */
  isTrying = false;
  /** This is the query of the link that asked the question, and is emptied when the question changes. */
  address = "";
  /** @type {Map<string, {reading: string, seen: number}>} */
  #lent = new Map();
  #form;

  /**
   * @param {Form} form
   * @param {Partial<Saved>} [saved]
   */
  constructor(form, saved) {
    this.#form = form;
    if (!saved?.fields) {
      this.reset();
      return;
    }
    [this.fields, this.sides, this.#lent] = [new Map(saved.fields), new Map(saved.sides), new Map(saved.lent)];
    [this.isTrying, this.address] = [Boolean(saved.isTrying), saved.address ?? ""];
    // The kept fields may have been changed in another tab.
    for (const [path, text] of Object.entries(form.kept())) {
      if (this.fields.get(path)?.source === "kept") this.fields.set(path, { text, source: "kept" });
    }
  }

  /** @returns {Saved} */
  get saved() {
    const { isTrying, address } = this;
    return structuredClone({
      fields: [...this.fields],
      sides: [...this.sides],
      lent: [...this.#lent],
      isTrying,
      address,
    });
  }

  /** These are all the texts, including the blank ones that hold an empty row open. @returns {Inputs} */
  get texts() {
    return Object.fromEntries([...this.fields].map(([path, { text }]) => [path, text]));
  }

  /** @returns {Inputs} */
  get inputs() {
    return Object.fromEntries(Object.entries(this.texts).filter(([, text]) => text));
  }

  /** These are the readings that hold here in place of the reader's own. @returns {Inputs} */
  get lent() {
    for (const [id, { seen }] of this.#lent) if (this.#form.timesChosen(id) !== seen) this.giveBack(id);
    return Object.fromEntries([...this.#lent].map(([id, { reading }]) => [id, reading]));
  }

  reset() {
    this.#begin(this.#form.opening, "example");
    this.#put(this.#form.kept(), "kept");
  }

  /**
   * Follow a link, or Try it.
   * @param {Inputs} inputs
   * @param {Inputs} readings
   * @param {{isExample?: boolean, address?: string}} [from]
   */
  open(inputs, readings, { isExample = false, address = "" } = {}) {
    this.#begin(inputs, isExample ? "try" : "link");
    for (const [id, reading] of Object.entries(readings))
      this.#lent.set(id, { reading, seen: this.#form.timesChosen(id) });
    [this.isTrying, this.address] = [isExample, address];
  }

  /** Go back to the reader's own reading. @param {string} ruling */
  giveBack(ruling) {
    if (this.#lent.delete(ruling)) this.address = "";
  }

  /** @param {string} path @param {string} text */
  type(path, text) {
    this.fields.set(path, { text, source: "typed" });
    for (const side of this.sides.values()) {
      side.spared = [...new Set([...side.spared, path])];
      if (isWithin(path, side.follows)) side.variant = "";
    }
    this.#edited();
  }

  /** Remove a row such as `phases.1`. Those after it move up, each with its source. @param {string} row */
  removeRow(row) {
    const [list, place] = [row.slice(0, row.lastIndexOf(".") + 1), Number(row.slice(row.lastIndexOf(".") + 1))];
    const moved = (/** @type {string} */ path) => {
      const own = path.startsWith(list) ? parseInt(path.slice(list.length), 10) : -1;
      return own === place ? [] : [own > place ? `${list}${own - 1}${path.slice(`${list}${own}`.length)}` : path];
    };
    this.fields = new Map([...this.fields].flatMap(([path, field]) => moved(path).map((to) => [to, field])));
    for (const [name, side] of this.sides) {
      if (side.owns.length && !side.owns.flatMap(moved).length) this.sides.delete(name);
      [side.owns, side.spared] = [side.owns.flatMap(moved), side.spared.flatMap(moved)];
    }
    this.#edited();
  }

  /** @param {string} path @param {string} seed */
  roll(path, seed) {
    this.#drop((_, each) => this.#form.isDice(each));
    this.fields.set(path, { text: seed, source: "roll" });
    this.address = "";
  }

  /**
   * Choose who fills a side. What they give comes later, through `fill`.
   * @param {string} side
   * @param {Who} who
   */
  choose(side, who) {
    const owned = this.sides.get(side)?.owns.filter((path) => !isOneRow(path)) ?? [];
    this.#drop(({ source }, path) => source === "example" || isWithin(path, owned));
    this.dismiss(side);
    this.sides.set(side, { who, variant: "", variants: [], owns: [], follows: [], spared: [] });
  }

  /**
   * Choose one of a side's variants, such as one of the character's skills.
   * @param {string} side
   * @param {string} variant
   */
  vary(side, variant) {
    Object.assign(this.sides.get(side) ?? {}, { variant, spared: [], asked: undefined });
  }

  /** Take back what a side gave. Rows that it added to a list stay there. @param {string} side */
  dismiss(side) {
    const rows = this.sides.get(side)?.owns.filter(isOneRow) ?? [];
    for (const [path, field] of this.fields) {
      if (field.side === side && isWithin(path, rows)) this.fields.set(path, { text: field.text, source: "typed" });
    }
    this.#drop((field) => field.side === side);
    this.sides.delete(side);
    this.#edited();
  }

  /** Return the inputs as a side is to see them: without its own last answer, except in a list. @param {string} side */
  seenBy(side) {
    const others = Object.entries(this.inputs).filter(
      ([path]) => this.fields.get(path)?.side !== side || isOneRow(path),
    );
    return Object.fromEntries(others);
  }

  /**
   * Put in what a side gives, when it is chosen and whenever that changes.
   * @param {string} name
   * @param {Given} given
   */
  fill(name, { inputs, ...facts }) {
    const [side, before] = [this.sides.get(name), this.inputs];
    if (!side) return;
    Object.assign(side, facts);
    // A menu that the side follows stays the reader's, or the side would not see it next time.
    const agreed = Object.keys(before).filter(
      (path) => isWithin(path, side.follows) && before[path] === inputs[path] && this.fields.get(path)?.side !== name,
    );
    const isFree = (/** @type {string} */ path) => !side.spared.includes(path) && !agreed.includes(path);
    this.#drop((field, path) => (field.side === name || isWithin(path, side.owns)) && isFree(path));
    for (const [path, text] of Object.entries(inputs)) {
      if (isFree(path)) this.fields.set(path, { text, source: "side", side: name });
    }
    const after = this.inputs;
    if (Object.keys({ ...before, ...after }).some((path) => before[path] !== after[path])) this.#edited();
  }

  /** @param {Inputs} inputs @param {Field["source"]} source */
  #begin(inputs, source) {
    [this.fields, this.sides, this.#lent] = [new Map(), new Map(), new Map()];
    [this.isTrying, this.address] = [false, ""];
    this.#put(inputs, source);
  }

  /** @param {Inputs} inputs @param {Field["source"]} source */
  #put(inputs, source) {
    for (const [path, text] of Object.entries(inputs)) {
      this.fields.set(path, { text, source: this.#form.isSeed(path) ? "roll" : source });
    }
  }

  /** @param {(field: Field, path: string) => boolean} isOver */
  #drop(isOver) {
    for (const [path, field] of this.fields) if (isOver(field, path)) this.fields.delete(path);
  }

  /** End whatever held only for the last question, since an edit has made this another. */
  #edited() {
    this.#drop(({ source }, path) => source === "roll" || (source === "try" && this.#form.isDice(path)));
    if (this.isTrying) {
      this.#lent.clear();
      this.#put(
        Object.fromEntries(Object.entries(this.#form.kept()).filter(([path]) => !this.fields.has(path))),
        "kept",
      );
    }
    [this.isTrying, this.address] = [false, ""];
  }
}
