// This module writes a saved file (docs/manual/saved-files.md), and reads and checks one of any released format.

import { asCharacter, asEntry, isObject, need } from "./shapes.js";

/**
 * @typedef {object} Saved
 * @property {import("./shapes.js").Character[]} characters
 * @property {Record<string, import("./shapes.js").Entry[]>} fights
 * @property {Record<string, string> | null} rulings The sender's own readings, or null if the file does not say.
 * @property {Record<string, string>} damaged
 */

const FORMAT = "tableside";
const VERSION = 3;
export const MOST_MEGABYTES = 20;
export const MOST_BYTES = MOST_MEGABYTES * 2 ** 20;

/** @param {Partial<Saved>} content */
export const asFile = (content) => ({ format: FORMAT, version: VERSION, ...content });

/**
 * Read a file as UTF-8, or as UTF-16 if it has that mark, and parse it. Any other text is read as Windows-1252, and
 * `isLegacy` is then true.
 * @param {Blob} blob
 */
export async function readFile(blob) {
  need(blob.size <= MOST_BYTES, `it is larger than the limit of ${MOST_MEGABYTES} MB`);
  const unicode = await textOf(blob, "utf-8");
  // U+FFFD stands for an unreadable byte, unless the file really holds that character.
  const isLegacy = unicode.includes("\ufffd") && new Blob([unicode]).size !== blob.size;
  const text = isLegacy ? await textOf(blob, "windows-1252") : unicode;
  const isSpoilt = text.includes("\0") || (isLegacy && text.includes("\ufffd"));
  need(!isSpoilt, "it is not UTF-8 text. If an editor saved it, save it again as UTF-8");
  return { ...parseFile(text), isLegacy };
}

/**
 * @param {Blob} blob
 * @param {string} encoding A byte-order mark overrules it.
 * @returns {Promise<string>}
 */
function textOf(blob, encoding) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error("the browser could not read it"));
    reader.readAsText(blob, encoding);
  });
}

/**
 * Check a file's text and return its records, still in the format that `version` names. If the file is wrong, this
 * throws an Error whose message finishes the sentence "It was not imported: ".
 * @param {string} text
 * @returns {Saved & {version: number, isWhole: boolean}} A whole file is all that a device held.
 */
export function parseFile(text) {
  need(text.trim(), "it is empty");
  const file = parsed(text);
  need(isObject(file) && file.format === FORMAT, "it is JSON, but not a file that Tableside exported");
  const version = typeof file.version === "string" ? Number(file.version) : file.version;
  need(Number.isInteger(version) && version >= 1, "its “version” is not a whole number");
  need(version <= VERSION, `it is in format ${version}, from a newer Tableside, and this site reads format ${VERSION}`);
  for (const key of ["fights", "rulings", "damaged"]) need(isObject(file[key] ?? {}), `its “${key}” is not an object`);
  const fights = Object.entries(file.fights ?? {}).map(([book, log]) => {
    need(/^[a-z][a-z0-9-]*(\.[\w-]{1,64})?$/.test(book), `“${book.slice(0, 40)}” in its fights is not a book's id`);
    return [book, listed(log, `the ${book} fight`, "entry", asEntry)];
  });
  for (const [id, reading] of Object.entries(file.rulings ?? {})) {
    need(typeof reading === "string", `its ruling “${id.slice(0, 40)}” is not text`);
  }
  const characters = listed(file.characters ?? [], "its characters", "number", asCharacter);
  need(
    ["characters", "fights", "rulings"].some((key) => key in file),
    "it has no “characters”, “fights” or “rulings”",
  );
  return {
    version,
    characters,
    fights: Object.fromEntries(fights),
    rulings: file.rulings ?? null,
    damaged: file.damaged ?? {},
    isWhole: "fights" in file,
  };
}

/**
 * Check each item of a list, and that no two have the same id. An error says which item is wrong.
 * @template {{id: string}} T
 * @param {unknown} items
 * @param {string} where
 * @param {string} each
 * @param {(item: unknown) => T} check
 */
function listed(items, where, each, check) {
  need(Array.isArray(items), `${where} should be a list`);
  const ids = new Set();
  return items.map((item, place) => {
    try {
      const checked = check(item);
      need(!ids.has(checked.id), "it has the “id” of an earlier one");
      ids.add(checked.id);
      return checked;
    } catch (error) {
      throw new Error(`in ${where}, ${each} ${place + 1} is wrong: ${/** @type {Error} */ (error).message}`);
    }
  });
}

/** @param {string} text */
function parsed(text) {
  try {
    // DOS editors end a file with Ctrl-Z.
    return JSON.parse(text.trim().replace(/\cZ$/, ""));
  } catch (error) {
    throw new Error(`it is not JSON, or is cut short (${/** @type {Error} */ (error).message.slice(0, 120)})`);
  }
}
