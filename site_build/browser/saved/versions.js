// This module compares versions of a character, and says which rulings one from someone else must keep.

import { kinds, readingsFor } from "./characters.js";
import { fieldOf } from "./field-history.js";
import { alike, digest, patched } from "./shapes.js";

/** @typedef {import("./shapes.js").Character} Character */

const MOST_NAMED = 3;
const LONGEST_QUOTED = 20;

/**
 * Return a character with each ruling under which its sender saw it, wherever the reader's is another.
 * @param {Character} character
 * @param {Record<string, string> | null} senders The rulings that the sender had chosen, if that is known.
 * @returns {Character}
 */
export function asSent(character, senders) {
  const mine = readingsFor({ sheet: character.sheet });
  const theirs = Object.entries((senders && kinds[character.sheet]?.rulings) ?? {})
    .map(([id, usual]) => [id, senders?.[id] ?? usual])
    .filter(([id, reading]) => reading !== mine[id]);
  return theirs.length ? { ...character, rulings: { ...Object.fromEntries(theirs), ...character.rulings } } : character;
}

/**
 * Return a text that is the same for two characters that would show the same sheet.
 * @param {Character} character
 * @param {boolean} underRulings Whether the rulings that it is worked out under count too.
 */
export function gist(character, underRulings = true) {
  const { sheet, inputs, losses = {} } = character;
  return sheet + digest(inputs) + digest(losses) + (underRulings ? digest(readingsFor(character)) : "");
}

/**
 * Name the fields in which a character differs from another version of it, or return "" if there are none.
 * @param {Character} character
 * @param {Character} first
 */
export function differences(character, first) {
  const [own, other] = [character, first].map(({ inputs }) => patched(inputs, {}));
  const found = Object.keys({ ...own, ...other })
    .filter((path) => own[path] !== other[path])
    .map((path) => {
      const field = fieldOf(path).replace(/[._]/g, " ");
      const [here, there] = [own[path] ?? "blank", other[path] ?? "blank"];
      const isBrief = !/\.\d/.test(path) && Math.max(here.length, there.length) <= LONGEST_QUOTED;
      return isBrief ? `${field} (${here}, not ${there})` : field;
    });
  if (!alike(character.losses ?? {}, first.losses ?? {})) found.push("losses");
  if (!alike(readingsFor(character), readingsFor(first))) found.push("rulings");
  const fields = [...new Set(found)];
  const more = fields.length > MOST_NAMED ? ` and ${fields.length - MOST_NAMED} more` : "";
  return fields.slice(0, MOST_NAMED).join(", ") + more;
}
