// This module defines the shapes of a saved character and of an entry in a fight's log (docs/manual/saved-files.md),
// and has small tools for comparing them. Each check throws an Error that names the cause, and keeps any key that it
// does not know.

/** @typedef {import("../calculators/form.js").Inputs} Inputs */
/** @typedef {Record<string, number>} Losses How far below its full value each counter stands. */
/**
 * @typedef {object} Character
 * @property {string} id
 * @property {string} sheet
 * @property {Inputs} inputs
 * @property {Record<string, Record<string, number>>} [edits] The history of each field that has been edited.
 * @property {Inputs} [rulings] Its sender's readings, which it keeps in place of the reader's.
 * @property {Losses} [losses]
 * @property {Note[]} [ledger] Where the losses came from.
 * @property {number} [changed]
 * @property {number} [received] When it came in beside another version of itself.
 * @property {string} [versionOf] The id of the character whose rival it is.
 * @property {boolean} [deleted]
 */
/**
 * @typedef {object} Note A note in a ledger says what one cause did to one counter.
 * @property {string} counter
 * @property {string} cause
 * @property {number} step It rises each time that the note is replaced.
 * @property {Record<string, number>} wounds What it adds to each wound, or takes from it.
 */
/**
 * @typedef {object} SheetFigures These are the fields and full values that a sheet gives its fighter.
 * @property {Inputs} inputs
 * @property {Record<string, number>} counters
 * @property {string} [seed] The seed of any dice that the sheet rolled for them.
 */
/**
 * @typedef {object} Change
 * @property {string} [fighter]
 * @property {string} [join] The character that a new fighter stands for, or "".
 * @property {string} [creature]
 * @property {Inputs} [set]
 * @property {SheetFigures} [sheet]
 * @property {string} [counter]
 * @property {number} [by]
 * @property {number} [to]
 * @property {number} [full]
 * @property {number} [brought]
 * @property {number} [offset]
 * @property {number} [place]
 * @property {boolean} [leave]
 * @property {number} [round]
 * @property {string} [title]
 * @property {boolean} [over]
 * @property {boolean} [end] Only formats 1 and 2 have this.
 */
/**
 * @typedef {object} Settlement A settlement is the answer to an offer to carry what one counter lost.
 * @property {string} character
 * @property {string} fighter
 * @property {string} counter
 * @property {number} lost
 * @property {boolean} isCarried
 */
/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} at
 * @property {string} [text]
 * @property {string[]} [details] Its steps and dice.
 * @property {Change[]} [changes]
 * @property {Settlement[]} [settled]
 * @property {string} [undoes]
 * @property {string[]} [redoes] The undoings that it takes back.
 * @property {string} [continues] The first entry of the same spell of typing.
 * @property {boolean} [automatic] Whether the tracker made it, to follow a sheet.
 * @property {{ending: string, title: string}} [follows] The ending and name of the fight before this one.
 * @property {{character: string, from: Losses, to: Losses}[]} [carried] Only format 2 has this.
 */

const CHARACTER = { changed: "number", received: "number", versionOf: "string", deleted: "boolean" };
const NOTE = { counter: "string", cause: "string", step: "number" };
const ENTRY = { at: "number", text: "string", undoes: "string", continues: "string", automatic: "boolean" };
const SETTLEMENT = { character: "string", fighter: "string", counter: "string", lost: "number", isCarried: "boolean" };
const CHANGE = {
  ...{ fighter: "string", join: "string", creature: "string", counter: "string", title: "string" },
  ...{ by: "number", to: "number", full: "number", brought: "number", offset: "number" },
  ...{ place: "number", round: "number", leave: "boolean", over: "boolean", end: "boolean" },
};
const LISTS = ["changes", "details", "settled", "redoes", "carried"];
const OPTIONAL = ["rulings", "losses", "ledger", "edits", "follows", ...LISTS];

/** @param {unknown} value @returns {value is Record<string, any>} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Throw an Error with these words unless a condition holds.
 * @param {unknown} holds
 * @param {string} otherwise
 * @returns {asserts holds}
 */
export function need(holds, otherwise) {
  if (!holds) throw new Error(otherwise);
}

/** @param {unknown} value @returns {Character} */
export function asCharacter(value) {
  const record = identified(value, CHARACTER);
  need(typeof record.sheet === "string" && /^[a-z0-9-]+\.[a-z0-9-]+$/.test(record.sheet), "it names no “sheet”");
  if ("rulings" in record) record.rulings = asInputs(record.rulings, "rulings");
  if ("losses" in record) needNumbers(record.losses, "losses");
  need(isObject(record.edits ?? {}), "its “edits” is not an object");
  for (const history of Object.values(record.edits ?? {})) needNumbers(history, "edits");
  need(Array.isArray(record.ledger ?? []), "its “ledger” is not a list");
  for (const note of record.ledger ?? []) needNumbers(complete(note, NOTE, "ledger").wounds, "wounds");
  return { ...record, id: record.id, sheet: record.sheet, inputs: asInputs(record.inputs, "inputs") };
}

/** @param {unknown} value @returns {Entry} */
export function asEntry(value) {
  const entry = identified(value, ENTRY);
  need("at" in entry, "it has no time “at”");
  for (const key of LISTS) need(Array.isArray(entry[key] ?? []), `its “${key}” are not a list`);
  for (const key of ["details", "redoes"]) {
    for (const line of entry[key] ?? []) need(typeof line === "string", `its “${key}” are not all text`);
  }
  if ("follows" in entry) complete(entry.follows, { ending: "string", title: "string" }, "follows");
  for (const each of entry.settled ?? []) complete(each, SETTLEMENT, "settled");
  for (const each of entry.carried ?? []) {
    need(typeof each?.character === "string", "it carries losses to no “character”");
    for (const key of ["from", "to"]) needNumbers(each[key], key);
  }
  for (const change of entry.changes ?? []) {
    need(isObject(change), "a change is not an object");
    typed(change, CHANGE);
    if ("set" in change) change.set = asInputs(change.set, "set");
    if ("sheet" in change) {
      need(isObject(change.sheet), "its “sheet” is not an object");
      typed(change.sheet, { seed: "string" });
      needNumbers(change.sheet.counters, "counters");
      change.sheet.inputs = asInputs(change.sheet.inputs, "inputs");
    }
  }
  return /** @type {Entry} */ (entry);
}

/**
 * Return inputs with some texts laid over them. An empty text clears its field.
 * @param {Inputs} inputs
 * @param {Inputs} changes
 * @returns {Inputs}
 */
export function patched(inputs, changes) {
  return Object.fromEntries(Object.entries({ ...inputs, ...changes }).filter(([, text]) => text !== ""));
}

/**
 * Return a text that is the same for two objects with the same pairs, in any order. A blank or a 0 is no pair.
 * @param {Record<string, string | number>} pairs
 */
export function digest(pairs) {
  const filled = Object.entries(pairs).filter(([, value]) => value);
  return JSON.stringify(filled.sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** @type {(one: Record<string, string | number>, other: Record<string, string | number>) => boolean} */
export const alike = (one, other) => digest(one) === digest(other);

/** Return a value as JSON that does not depend on the order of its keys. @param {unknown} value */
export function canonical(value) {
  const inOrder = (/** @type {object} */ object) =>
    Object.entries(object).sort(([one], [other]) => (one < other ? -1 : 1));
  return JSON.stringify(value ?? null, (_, each) => (isObject(each) ? Object.fromEntries(inOrder(each)) : each));
}

/**
 * Return a short id that every device derives alike from a text. It is the 64-bit FNV-1a hash, since plain http has no
 * `crypto.subtle`.
 * @param {string} text
 */
export function fingerprint(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

/**
 * Check that a record has an id, and that any of these keys that it has are of their types.
 * @param {unknown} value
 * @param {Record<string, string>} types
 */
function identified(value, types) {
  need(isObject(value), "it is not an object");
  need(typeof value.id === "string" && /^[\w-]{1,64}$/.test(value.id), "its “id” is not 1 to 64 letters and digits");
  // Other programs write null for what is absent.
  for (const key of [...OPTIONAL, ...Object.keys(types)]) if (value[key] === null) delete value[key];
  typed(value, types);
  return value;
}

/**
 * Check that a part of a record has every one of these keys, each of its type.
 * @param {unknown} value
 * @param {Record<string, string>} types
 * @param {string} name
 */
function complete(value, types, name) {
  need(isObject(value), `its “${name}” holds something that is not an object`);
  for (const key of Object.keys(types)) need(key in value, `its “${name}” has no “${key}”`);
  typed(value, types);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} key
 */
function needNumbers(value, key) {
  need(isObject(value) && Object.values(value).every(Number.isFinite), `its “${key}” is not an object of numbers`);
}

/**
 * @param {Record<string, unknown>} object
 * @param {Record<string, string>} types
 */
function typed(object, types) {
  for (const [key, type] of Object.entries(types)) {
    const fits = type === "number" ? Number.isFinite(object[key]) : type === typeof object[key];
    need(fits || !(key in object), `its “${key}” is not a ${type}`);
  }
}

/**
 * Return inputs as texts, since someone who edits a file may write 7 for "7".
 * @param {unknown} value
 * @param {string} key
 * @returns {Inputs}
 */
function asInputs(value, key) {
  need(isObject(value), `it has no “${key}” object`);
  const pairs = Object.entries(value).map(([path, text]) => {
    need(text === null || typeof text !== "object", `its input “${path.slice(0, 40)}” is not text`);
    return [path, String(text ?? "")];
  });
  return Object.fromEntries(pairs);
}

/** Say whether an entry followed a sheet by setting counters, which can swallow a merged hit. @param {Entry} entry */
export function isOldCatchUp({ text, automatic, changes = [] }) {
  return !automatic && text?.startsWith("As on the sheet: ") && changes.some((change) => "to" in change);
}

/** Say whether an entry has anything that only an older format writes. @param {Entry} entry */
export const isOld = (entry) => Boolean(entry.carried || isOldCatchUp(entry) || entry.changes?.some(({ end }) => end));
