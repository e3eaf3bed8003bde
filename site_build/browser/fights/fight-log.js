// A fight is its log. Each entry is saved under a key of its own and is never changed, and the fight is what the
// entries add up to. Undo, Redo and End fight are each one more entry. So two tabs cannot overwrite each other, a
// change costs the same in a long fight, and two devices' logs are merged by keeping every entry of both.

import { built } from "../core/site.js";
import { amend, character, nameIn } from "../saved/characters.js";
import { carried, ledgerOf } from "../saved/ledger.js";
import { erase, keys, newId, read, watch, write } from "../saved/records.js";
import { isOld } from "../saved/shapes.js";
import { BLANK, offsetFor } from "./counts.js";
import { FightState, inOrder } from "./fight-state.js";
import { FIGHT, fightKey, readEntry, recordKey, recordsByFight } from "./stored-fights.js";

/** @typedef {import("../saved/shapes.js").Entry} Entry */
/** @typedef {import("../saved/shapes.js").Change} Change */
/** @typedef {import("./fight-state.js").Fighter} Fighter */

const PLAYING = "playing:";
/** This holds the fight in play for each book that has been asked about. @type {Map<string, FightLog>} */
const inPlay = new Map();
/** This holds each fight that `everyFight` has read, until that fight changes. @type {Map<string, FightLog>} */
const unchanged = new Map();

watch((record) => {
  if (record === null) unchanged.clear();
  else if (record.startsWith(FIGHT)) unchanged.delete(fightKey(record));
  for (const [book, log] of inPlay) log.hear(record, playing(book));
});

/** Write a number as the tracker shows it. @param {number} number */
export const figure = (number) => number.toLocaleString("en").replace("-", "−");

/** Write what a blank counter has lost or gained in all. @param {number} sum */
const tally = (sum) => `${figure(Math.abs(sum))} ${sum > 0 ? "gained" : "lost"}`;

/**
 * Return the words for a blank counter's tally, or "" if it has none.
 * @param {Fighter | undefined} fighter
 * @param {string} counter
 */
export function tallyOf(fighter, counter) {
  const count = fighter?.tallies.get(counter);
  return count ? tally(count.now) : "";
}

/**
 * Return whichever of a book's fights is in play. It stays the same object, and follows every tab's changes.
 * @param {string} book
 */
export function fightOf(book) {
  const log = inPlay.get(book) ?? new FightLog(playing(book));
  inPlay.set(book, log);
  return log;
}

/**
 * Return every fight on this device, or every one of a book, as it stands. They do not follow later changes.
 * @param {string} [book]
 */
export function everyFight(book) {
  const found = [...recordsByFight()].filter(([key]) => !book || key.split(".")[0] === book);
  for (const [key, records] of found) if (!unchanged.has(key)) unchanged.set(key, new FightLog(key, records));
  return found.flatMap(([key]) => unchanged.get(key) ?? []).sort((one, other) => (one.key < other.key ? -1 : 1));
}

/** Put a fight in play. @param {string} key */
export const play = (key) => write(PLAYING + key.split(".")[0], key);

/** Return the key of a book's fight in play. @param {string} book */
function playing(book) {
  const key = /^"([\w.-]+)"$/.exec(read(PLAYING + book) ?? "")?.[1];
  return key?.split(".")[0] === book ? key : book;
}

/** Say whether an entry is an Undo or a Redo, rather than a line of the log. @param {Entry} entry */
export const isReversal = (entry) => Boolean(entry.undoes || entry.redoes);

/** A log sends "change" events. The `detail` is the new entry, if only that entry's own changes need to be shown. */
export class FightLog extends EventTarget {
  /** The entries are kept in order. @type {Entry[]} */
  entries = [];
  /** These are the keys of the records that cannot be read. @type {string[]} */
  damaged = [];
  state = new FightState([]);

  /**
   * @param {string} key
   * @param {string[]} [records] The keys of its records, if the caller has already found them.
   */
  constructor(key, records) {
    super();
    this.key = key;
    this.book = key.split(".")[0];
    const counters = built.sheets?.counters ?? {};
    /** @type {[name: string, label: string, isLasting: boolean][]} */
    this.counters = Object.hasOwn(counters, this.book) ? counters[this.book] : [];
    this.#load(records);
  }

  /** Nobody is in a fight that has ended. @returns {Map<string, Fighter>} */
  get fighters() {
    return this.state.isOver ? new Map() : this.state.fighters;
  }

  get round() {
    return this.state.isOver ? 1 : this.state.round;
  }

  /** This is the entry that Undo would take back: the newest that someone made and that still counts. */
  get last() {
    const { undone, isOver } = this.state;
    // A merge can put another device's play after the ending, but the ending is still taken back first.
    const isPlay = (/** @type {Entry} */ { changes = [] }) => changes.some(({ fighter, round }) => fighter || round);
    return this.entries.findLast((entry) => {
      return !(isReversal(entry) || entry.automatic || undone.has(entry.id) || (isOver && isPlay(entry)));
    });
  }

  /** This is the Undo that Redo would take back. There is none once something else has been done. */
  get redoable() {
    const { undone } = this.state;
    const newest = this.entries.findLast(({ id, undoes, redoes, automatic }) => {
      return !(redoes || automatic || (undoes && undone.has(id)));
    });
    return newest?.undoes ? newest : undefined;
  }

  /** These are the fighters' ids, in the order in which they joined or were put by hand. */
  get lineUp() {
    return [...this.fighters].sort(([, one], [, other]) => one.place - other.place).map(([id]) => id);
  }

  /** @param {string} id */
  nameOf(id) {
    return nameIn(this.state.fighters.get(id)?.inputs ?? {});
  }

  /** @param {string} counter */
  labelOf(counter) {
    return this.counters.find(([name]) => name === counter)?.[1] ?? counter;
  }

  /**
   * Add one line to the log, which one Undo takes back, however many fighters it changes.
   * @param {string} text
   * @param {Change[]} changes
   * @param {Pick<Entry, "details" | "settled" | "continues" | "automatic" | "follows">} [more]
   */
  record(text, changes, more = {}) {
    const entry = this.#add({ text, changes, ...more });
    this.#carry(entry);
    return entry;
  }

  /**
   * Add to a fighter's counter, or set it.
   * @param {string} fighter
   * @param {string} counter
   * @param {{by: number} | {to: number, full?: number}} change
   * @param {string[]} [details]
   */
  count(fighter, counter, change, details) {
    const whose = `${this.nameOf(fighter)}: ${this.labelOf(counter)}`;
    if ("by" in change) {
      const text = `${whose} ${change.by < 0 ? "" : "+"}${figure(change.by || 0)}`;
      return this.record(text, [{ fighter, counter, by: change.by }], { details });
    }
    const { counters, tallies } = this.fighters.get(fighter) ?? {};
    const count = counters?.get(counter) ?? tallies?.get(counter) ?? BLANK;
    const full = count.full === undefined ? change.to : change.full;
    const offset = offsetFor({ ...count, full: full ?? count.full }, change.to);
    return this.record(`${whose} set to ${figure(change.to)}`, [{ fighter, counter, full, offset }], { details });
  }

  /** Return an entry's line, with each counter's figure before and after. @param {Entry} entry */
  told(entry) {
    const figures = this.state.outcomes.get(entry.id)?.map(({ fighter, counter, before, after, isBlank }) => {
      const name = this.state.fighters.has(fighter) ? `${this.nameOf(fighter)}: ` : "";
      const whose = entry.changes?.length === 1 && !entry.automatic ? "" : `${name}${this.labelOf(counter)} `;
      if (isBlank) return `${whose}${tally(after)} in all`;
      return before === undefined ? `${whose}now ${figure(after)}` : `${whose}${figure(before)} → ${figure(after)}`;
    });
    return (entry.text ?? "") + (figures ? ` (${figures.join("; ")})` : "");
  }

  /** Take an entry back. A field that was typed in several entries goes back as a whole. @param {Entry} entry */
  undo(entry) {
    this.#add({ undoes: entry.continues ?? entry.id });
    this.#carry(entry);
  }

  redo() {
    const id = this.redoable?.undoes;
    if (!id) return;
    // Two devices may each have undone the entry.
    this.#add({ redoes: this.entries.filter(({ undoes }) => undoes === id).map((undoing) => undoing.id) });
    this.#carry(this.entries.find((entry) => entry.id === id));
  }

  end() {
    this.record("The fight ends", [{ over: true }]);
  }

  /** Take back every ending, since two devices may each have ended the fight. */
  reopen() {
    for (const ending of this.state.endings) this.undo(ending);
  }

  /** Erase the whole fight from this device, for good. */
  erase() {
    erase(keys(recordKey(this.key, "")));
  }

  /**
   * Bring this object up to date with a change in storage.
   * @param {string | null} record The key of the record that changed, or null if any may have.
   * @param {string} key The fight that this object stands for from now on.
   */
  hear(record, key) {
    const isSwitch = key !== this.key;
    if (!(isSwitch || record === null || record.startsWith(recordKey(key, "")))) return;
    this.key = key;
    const entry = isSwitch || record === null ? null : readEntry(record);
    const newest = this.entries.at(-1);
    const isNext = entry && !isReversal(entry) && (!newest || inOrder(newest, entry) < 0);
    if (isNext) {
      this.entries.push(entry);
      this.state.apply(entry);
    } else if (entry) this.#replay([...this.entries.filter(({ id }) => id !== entry.id), entry]);
    else this.#load();
    this.dispatchEvent(new CustomEvent("change", { detail: isNext ? entry : null }));
  }

  /**
   * Make the sheets agree with the log, after an entry that carries losses has been made, undone or redone.
   * @param {Entry | undefined} entry
   */
  #carry(entry) {
    for (const { character: id, fighter, counter } of entry?.settled?.filter(({ isCarried }) => isCarried) ?? []) {
      const last = this.state.settled.findLast((each) => {
        return each.isCarried && each.fighter === fighter && each.counter === counter;
      });
      const saved = character(id);
      if (saved) amend(saved, { ledger: carried(ledgerOf(saved), fighter, counter, last?.lost ?? 0) });
    }
  }

  /** @param {Partial<Entry>} content */
  #add(content) {
    // An entry comes after all that this device has seen, even if its clock is behind another's.
    const at = Math.max(Date.now(), (this.entries.at(-1)?.at ?? 0) + 1);
    const entry = { id: newId(), at, ...content };
    const record = recordKey(this.key, entry.id);
    write(record, entry);
    // Only the fight in play is told of changes.
    if (inPlay.get(this.book) !== this) this.hear(record, this.key);
    return entry;
  }

  /** @param {string[]} records */
  #load(records = keys(recordKey(this.key, ""))) {
    const found = records.map((record) => ({ record, entry: readEntry(record) }));
    this.damaged = found.flatMap(({ record, entry }) => (entry ? [] : [record]));
    const entries = found.flatMap(({ entry }) => entry ?? []);
    if (!entries.some(isOld)) return this.#replay(entries);
    // An old log would give wrong figures, so it shows nothing until it has been migrated and is heard of again.
    this.#replay([]);
    import("../saved/migrating-storage.js").then(({ migrateStorage }) => migrateStorage(), console.warn);
  }

  /** @param {Entry[]} entries */
  #replay(entries) {
    this.entries = entries.sort(inOrder);
    this.state = new FightState(this.entries);
  }
}
