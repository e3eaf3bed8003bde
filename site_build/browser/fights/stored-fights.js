// This module reads fights' entries from this device.
// A fight's key is its book's id, with a dot and an id of its own for any but the book's first.

import { keys, read } from "../saved/records.js";
import { asEntry } from "../saved/shapes.js";

export const FIGHT = "fight:";

/** Return the key of the record that holds an entry. @type {(fight: string, id: string) => string} */
export const recordKey = (fight, id) => `${FIGHT}${fight}:${id}`;

/** Return the key of the fight that a record belongs to. @param {string} record */
export const fightKey = (record) => record.split(":")[1];

/** Return the entry in a record, or null if the record is missing or damaged. @param {string} record */
export function readEntry(record) {
  try {
    const entry = asEntry(JSON.parse(read(record) ?? ""));
    return record === recordKey(fightKey(record), entry.id) ? entry : null;
  } catch {
    return null;
  }
}

/** Return the keys of every fight's records, by the fight's key. */
export function recordsByFight() {
  /** @type {Map<string, string[]>} */
  const fights = new Map();
  for (const record of keys(FIGHT)) {
    const records = fights.get(fightKey(record)) ?? [];
    fights.set(fightKey(record), records);
    records.push(record);
  }
  return fights;
}
