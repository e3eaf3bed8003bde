// This module reads fights' entries from this device, and migrates any that an older Tableside left there.
// A fight's key is its book's id, with a dot and an id of its own for any but the book's first.

import { CHARACTER, everyCharacter } from "../saved/characters.js";
import { isOld, MAY_BE_OLD, migrated } from "../saved/migration.js";
import { keys, read, replace } from "../saved/records.js";
import { asEntry } from "../saved/shapes.js";

/** @typedef {import("../saved/shapes.js").Entry} Entry */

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

/** Rewrite the fights that formats 1 and 2 stored. If it is cut short, running it again gives the same result. */
export function migrateStorage() {
  // Looking at the text first spares every page the parsing of every fight.
  const suspects = [...recordsByFight()].filter(([, records]) =>
    records.some((key) => MAY_BE_OLD.test(read(key) ?? "")),
  );
  const logs = suspects
    .map(([key, records]) => /** @type {const} */ ([key, records.flatMap((record) => readEntry(record) ?? [])]))
    .filter(([, entries]) => entries.some(isOld));
  if (!logs.length) return;
  const before = [...everyCharacter().values()].flatMap((each) => each ?? []);
  const { characters, fights } = migrated(before, Object.fromEntries(logs));
  /** @type {(logs: (readonly [string, Entry[]])[]) => Map<string, Entry>} */
  const asRecords = (logs) => new Map(logs.flatMap(([key, log]) => log.map((each) => [recordKey(key, each.id), each])));
  const [old, fresh] = [asRecords(logs), asRecords(Object.entries(fights))];
  /** @type {[string, unknown][]} */
  const ledgers = characters.filter((each, place) => each !== before[place]).map((each) => [CHARACTER + each.id, each]);
  const moved = [...old].filter(([key]) => !fresh.has(key));
  replace(
    [...ledgers, ...[...fresh].filter(([key, entry]) => entry !== old.get(key))],
    moved.map(([key]) => key),
  );
}
