// This module reads the characters saved on this device, keeps their rulings and losses, lists them with the books'
// samples, and puts questions about them to Python.

import { ask } from "../core/engine.js";
import { ownReading } from "../core/rulings.js";
import { built, root } from "../core/site.js";
import { ledgerOf, totals } from "./ledger.js";
import { keys, read, watch, write } from "./records.js";
import { asCharacter, canonical, need } from "./shapes.js";

/** @typedef {import("./shapes.js").Character} Character */
/** @typedef {import("../calculators/form.js").Inputs} Inputs */
/** @typedef {{source: string, name: string, sheet: string, sample?: string}} Person A saved character or a sample. */

export const CHARACTER = "character:";
/** @type {Record<string, import("../core/built.js").SheetKind>} */
export const kinds = built.sheets?.kinds ?? {};

/**
 * This holds each character by id, with null for a damaged one. It is read once, and then kept up to date.
 * @type {Map<string, Character | null> | null}
 */
let known = null;
/** @type {Map<string, {name: string, first: Character}> | null} */
let named = null;

/** @param {string} sheet */
export const bookOf = (sheet) => sheet.split(".")[0];

/** @param {Inputs} inputs */
export const nameIn = (inputs) => inputs.name?.trim() || "Unnamed";

/**
 * Return a character as it is on the device now, or null if there is none or it is damaged.
 * @param {string} id
 */
export function character(id) {
  try {
    const found = asCharacter(JSON.parse(read(CHARACTER + id) ?? ""));
    need(found.id === id, "it is under another's key");
    return found;
  } catch {
    return null;
  }
}

export function everyCharacter() {
  known ??= new Map(
    keys(CHARACTER).map((key) => [key.slice(CHARACTER.length), character(key.slice(CHARACTER.length))]),
  );
  return known;
}

/**
 * Change a character's rulings or its ledger of losses. One that has not been saved yet stays unsaved.
 * @param {Character} mine
 * @param {Pick<Character, "rulings" | "ledger">} changes
 */
export function amend(mine, { rulings, ledger }) {
  let amended = character(mine.id) ?? mine;
  if (rulings) amended = { ...amended, rulings: Object.keys(rulings).length ? rulings : undefined };
  if (ledger) amended = withLedger(amended, ledger);
  if (mine.id) write(CHARACTER + mine.id, amended);
  return amended;
}

/**
 * Return a character with this ledger, and with the losses that it adds up to.
 * @param {Character} mine
 * @param {import("./shapes.js").Note[]} ledger
 * @returns {Character}
 */
export function withLedger(mine, ledger) {
  if (canonical(ledger) === canonical(ledgerOf(mine))) return mine;
  const losses = totals(ledger);
  return { ...mine, ledger, losses: Object.keys(losses).length ? losses : undefined };
}

/**
 * Return, by id, the name to show for each character in use, and the first of that name.
 * Namesakes are numbered as they came.
 * @returns {Map<string, {name: string, first: Character}>}
 */
export function namesakes() {
  if (named) return named;
  const inUse = [...everyCharacter().values()].flatMap((each) => (each && !each.deleted ? [each] : []));
  inUse.sort((one, other) => (one.received ?? 0) - (other.received ?? 0) || (one.id < other.id ? -1 : 1));
  /** @type {Map<string, {count: number, first: Character}>} */
  const seen = new Map();
  named = new Map();
  for (const each of inUse) {
    const name = nameIn(each.inputs);
    const { count, first } = seen.get(`${each.sheet} ${name}`) ?? { count: 1, first: each };
    seen.set(`${each.sheet} ${name}`, { count: count + 1, first });
    named.set(each.id, { name: count > 1 ? `${name} (${count})` : name, first });
  }
  return named;
}

/** Return the name to show for a character, with its number if it has a namesake. @param {Character} character */
export const shownName = ({ id, inputs }) => namesakes().get(id)?.name ?? nameIn(inputs);

/**
 * Return the saved characters of these sheets, with the latest changed first, and then their samples.
 * @param {string[]} sheets
 * @returns {[Person[], Person[]]}
 */
export function people(sheets) {
  const saved = [...everyCharacter().values()]
    .flatMap((each) => (each && !each.deleted && sheets.includes(each.sheet) ? [each] : []))
    .sort((one, other) => (other.changed ?? 0) - (one.changed ?? 0))
    .map((each) => ({ source: each.id, name: shownName(each), sheet: each.sheet }));
  return [saved, sheets.flatMap(samplesOf)];
}

/** @param {string} sheet */
function samplesOf(sheet) {
  return kinds[sheet].samples.map(([sample, name]) => ({ source: `${sheet}/${sample}`, name, sheet, sample }));
}

/**
 * Return whom a fighter stands for. It returns null for an extra, or if that character is gone.
 * @param {string} source
 * @returns {Person | null}
 */
export function personOf(source) {
  const saved = everyCharacter().get(source);
  const sheet = saved?.sheet ?? source.split("/")[0];
  if (!Object.hasOwn(kinds, sheet) || saved?.deleted) return null;
  if (saved) return { source, name: shownName(saved), sheet };
  return samplesOf(sheet).find((each) => each.source === source) ?? null;
}

/**
 * Return a person in the form that Python wants.
 * @param {Person} person
 */
export function described({ source, sample }) {
  if (sample) return { sample };
  const { inputs = {}, rulings, losses } = character(source) ?? {};
  return { inputs, rulings, losses };
}

/**
 * Return the reading of each ruling that a sheet takes: the character's own, else the reader's, else the site's.
 * @param {{sheet: string, rulings?: Inputs}} whose
 * @returns {Inputs}
 */
export function readingsFor({ sheet, rulings }) {
  const usual = Object.entries(kinds[sheet]?.rulings ?? {});
  return { ...Object.fromEntries(usual.map(([id, reading]) => [id, ownReading(id) || reading])), ...rulings };
}

/**
 * Return Python's answer, under the reader's rulings and any in the question. It returns null if a newer question has
 * the same key, and throws if Python refuses.
 * @param {string} sheet
 * @param {string} task
 * @param {{rulings?: Inputs, [key: string]: unknown}} question
 * @param {object} [key]
 */
export async function askSheet(sheet, task, question, key) {
  const rulings = readingsFor({ sheet, rulings: question.rulings });
  const message = { op: "sheet", sheet, do: task, root: root.href, ...kinds[sheet].asks, ...question, rulings };
  const reply = await ask(kinds[sheet].packs, message, key);
  if (reply && !reply.ok) throw new Error(reply.error.message, { cause: "refused" });
  return reply;
}

watch((key) => {
  if (key === null) known = null;
  if (key === null || key.startsWith(CHARACTER)) named = null;
  if (!key?.startsWith(CHARACTER)) return;
  const id = key.slice(CHARACTER.length);
  if (read(key) === null) known?.delete(id);
  else known?.set(id, character(id));
});
