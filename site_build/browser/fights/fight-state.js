// This module works out what the entries of a fight's log add up to (docs/manual/saved-files.md). It knows nothing
// of storage or the page.

import { patched } from "../saved/shapes.js";
import { counted, isTally } from "./counts.js";
import { unusedName } from "./names.js";

/** @typedef {import("../saved/shapes.js").Entry} Entry */
/** @typedef {import("../saved/shapes.js").Change} Change */
/** @typedef {import("../saved/shapes.js").SheetFigures} SheetFigures */
/** @typedef {import("../saved/shapes.js").Settlement} Settlement */
/**
 * @typedef {object} Fighter
 * @property {string} source A saved character's id, `sheet/sample`, or "" for one with no sheet.
 * @property {string} creature The address of its stat block from the site's root, or "".
 * @property {boolean} isCopy Whether another fighter with its source was in the fight when it joined.
 * @property {number} place
 * @property {import("../calculators/form.js").Inputs} inputs
 * @property {Map<string, import("./counts.js").Count>} counters Each has a figure.
 * @property {Map<string, import("./counts.js").Count>} tallies These are the blank counters that have had losses.
 * @property {SheetFigures} [sheet] What its sheet last gave. Formats 1 and 2 did not record this.
 * @property {SheetFigures} joined The fields and full values with which it joined.
 */
/** @typedef {{fighter: string, counter: string, before?: number, after: number, isBlank: boolean}} Outcome */

export class FightState {
  /** The fighters stay here when the fight ends, so that it can be brought back. @type {Map<string, Fighter>} */
  fighters = new Map();
  round = 1;
  title = "";
  /** The fight is over while any entry that ends it counts. @type {Entry[]} */
  endings = [];
  /** This is the id of the ending of the fight that came just before this one, if any did. */
  follows = "";
  /** These are the answers given to the offer to carry losses, oldest first. @type {Settlement[]} */
  settled = [];
  /** These are the ids of the entries that do not count. @type {Set<string | undefined>} */
  undone;
  /** This holds what each entry did to counters, by the entry's id. @type {Map<string, Outcome[]>} */
  outcomes = new Map();
  /** This holds the source of everyone who has joined, even if they have since left. @type {Map<string, string>} */
  joined = new Map();
  /** This holds how many fighters now stand for each source. @type {Map<string, number>} */
  #sources = new Map();
  /** A merge can put a change ahead of its fighter's joining, and it then waits here. @type {Map<string, Change[]>} */
  #early = new Map();
  /** These are the names with which fighters have joined. @type {Set<string>} */
  #names = new Set();

  /** @param {Entry[]} entries They must be in order. */
  constructor(entries) {
    this.undone = new Set(entries.flatMap(({ redoes }) => redoes ?? []));
    for (const { undoes } of entries.filter(({ id }) => !this.undone.has(id))) if (undoes) this.undone.add(undoes);
    for (const { id, continues } of entries) if (this.undone.has(continues)) this.undone.add(id);
    for (const entry of entries) this.apply(entry);
  }

  get isOver() {
    return this.endings.length > 0;
  }

  /** @param {Entry} entry */
  apply(entry) {
    const { id, changes = [], settled = [], follows } = entry;
    if (follows) Object.assign(this, { follows: follows.ending, title: this.title || follows.title });
    if (this.undone.has(id)) return;
    if (changes.some(({ over }) => over)) this.endings.push(entry);
    this.settled.push(...settled);
    // Two devices that add the same character give them the same id, and only the first joining counts.
    const isJoining = changes.some((change) => "join" in change);
    const fresh = isJoining ? changes.filter(({ fighter = "" }) => !this.joined.has(fighter)) : changes;
    const outcomes = fresh.flatMap((change) => this.#change(change) ?? []);
    if (isJoining) for (const { fighter = "" } of fresh.filter((change) => "join" in change)) this.#arrived(fighter);
    else if (outcomes.length) this.outcomes.set(id, outcomes);
  }

  /** @param {Change} change */
  #change(change) {
    const { fighter: id = "", join, creature = "", set, sheet, counter, place, leave, round, title } = change;
    this.round = round ?? this.round;
    this.title = title ?? this.title;
    if (join !== undefined) this.#join(id, join, creature);
    if (id && !this.joined.has(id)) this.#early.set(id, [...(this.#early.get(id) ?? []), change]);
    const fighter = this.fighters.get(id);
    if (!fighter) return;
    if (leave && this.fighters.delete(id)) this.#tally(fighter.source, -1);
    if (sheet && join === undefined) followSheet(fighter, sheet);
    fighter.sheet = sheet ?? fighter.sheet;
    if (set) fighter.inputs = patched(fighter.inputs, set);
    fighter.place = place ?? fighter.place;
    if (counter === undefined) return;
    const before = fighter.counters.get(counter)?.now;
    const after = changeCounter(fighter, counter, change);
    return { fighter: id, counter, before, after: after.now, isBlank: fighter.tallies.has(counter) };
  }

  /**
   * @param {string} id
   * @param {string} source
   * @param {string} creature
   */
  #join(id, source, creature) {
    const isCopy = this.#tally(source, 1) > 1 && source !== "";
    const place = this.joined.set(id, source).size;
    const joined = { inputs: {}, counters: {} };
    this.fighters.set(id, {
      source,
      creature,
      isCopy,
      place,
      inputs: {},
      counters: new Map(),
      tallies: new Map(),
      joined,
    });
  }

  /** Note how a fighter joined, and apply the changes that were waiting for them. @param {string} id */
  #arrived(id) {
    const fighter = this.fighters.get(id);
    if (fighter) this.#tellApart(fighter);
    if (fighter) fighter.joined = { inputs: fighter.inputs, counters: fullValues(fighter) };
    if (fighter?.isCopy && !fighter.sheet) {
      // A copy joins with whatever was typed for its original, which must not be taken for what the sheet gave.
      const { joined } = [...this.fighters.values()].find(({ source }) => source === fighter.source) ?? fighter;
      fighter.joined = { ...joined, inputs: { ...joined.inputs, name: fighter.inputs.name } };
    }
    for (const change of this.#early.get(id) ?? []) this.#change(change);
    this.#early.delete(id);
  }

  /** Number a newcomer afresh if two devices each gave out their name. @param {Fighter} fighter */
  #tellApart(fighter) {
    let { name } = fighter.inputs;
    if (!name) return;
    if (this.#names.has(name)) {
      const others = [...this.fighters.values()].filter((each) => each !== fighter);
      name = unusedName(name, new Set(others.map(({ inputs }) => inputs.name)));
      fighter.inputs = { ...fighter.inputs, name };
      if (fighter.sheet) fighter.sheet = { ...fighter.sheet, inputs: { ...fighter.sheet.inputs, name } };
    }
    this.#names.add(name);
  }

  /**
   * @param {string} source
   * @param {number} by
   */
  #tally(source, by) {
    const count = (this.#sources.get(source) ?? 0) + by;
    this.#sources.set(source, count);
    return count;
  }
}

/**
 * Change one of a fighter's counters, and return it. A tally is kept apart, so that nothing takes it for a figure.
 * @param {Fighter} fighter
 * @param {string} counter
 * @param {Change} change
 */
function changeCounter({ counters, tallies }, counter, change) {
  const count = counted(counters.get(counter) ?? tallies.get(counter), change);
  const wasTally = tallies.delete(counter);
  if (!counters.has(counter) && isTally(count, wasTally)) tallies.set(counter, count);
  else counters.set(counter, count);
  return count;
}

/**
 * Give a fighter each new figure from their sheet, unless the GM has typed over the old one.
 * @param {Fighter} fighter
 * @param {SheetFigures} sheet
 */
function followSheet(fighter, sheet) {
  const old = fighter.sheet ?? fighter.joined;
  // Unless the log says what the sheet gave, a field that the sheet lacks may have been typed, and so is kept.
  const paths = Object.keys({ ...fighter.sheet?.inputs, ...sheet.inputs });
  const untyped = paths.filter((path) => fighter.inputs[path] === old.inputs[path]);
  fighter.inputs = patched(fighter.inputs, Object.fromEntries(untyped.map((path) => [path, sheet.inputs[path] ?? ""])));
  for (const [counter, full] of Object.entries(sheet.counters)) {
    const count = fighter.counters.get(counter);
    const isTyped = count?.full !== undefined && counter in old.counters && count.full !== old.counters[counter];
    if (!isTyped) changeCounter(fighter, counter, { full });
  }
}

/**
 * Return the full value of each of a fighter's counters that has one.
 * @param {Fighter} fighter
 * @returns {Record<string, number>}
 */
export function fullValues({ counters }) {
  return Object.fromEntries([...counters].flatMap(([name, { full }]) => (full === undefined ? [] : [[name, full]])));
}

/**
 * Compare two entries, for sorting a log in the same way on every device.
 * @param {Entry} one
 * @param {Entry} other
 */
export function inOrder(one, other) {
  if (one.at !== other.at) return one.at - other.at;
  if (one.id === other.id) return 0;
  return one.id < other.id ? -1 : 1;
}
