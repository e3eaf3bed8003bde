// This module migrates the fights that an older Tableside left on this device.

import { readEntry, recordKey, recordsByFight } from "../fights/stored-fights.js";
import { CHARACTER, everyCharacter } from "./characters.js";
import { migrated } from "./migration.js";
import { replace } from "./records.js";
import { isOld } from "./shapes.js";

/** @typedef {import("./shapes.js").Entry} Entry */

/** Rewrite the fights that formats 1 and 2 stored. If it is cut short, running it again gives the same result. */
export function migrateStorage() {
  const logs = [...recordsByFight()]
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
