// This module brings a saved file onto this device, all or nothing, and returns a report of what it did.

import { ownReading } from "../core/rulings.js";
import { device } from "../core/storage.js";
import { catchUpLosses } from "../fights/catching-up.js";
import { fightOf, play } from "../fights/fight-log.js";
import { FIGHT, recordKey } from "../fights/stored-fights.js";
import { CHARACTER } from "./characters.js";
import { RULING } from "./exporting.js";
import { characterLines, fightLines, fileLines, rulingLines } from "./import-report.js";
import { CharacterMerge } from "./merging-characters.js";
import { mergeFights } from "./merging-fights.js";
import { migrated } from "./migration.js";
import { keys, writeAll } from "./records.js";
import { asSent } from "./versions.js";

/** @typedef {import("./merging-fights.js").FightMerge} FightMerge */

const NO_ROOM = {
  full: "there is no room for it in this browser's storage",
  unavailable: "this browser does not let the site save anything",
};

/**
 * Import a file that has been read. If it cannot be saved, nothing changes and an Error says why.
 * @param {ReturnType<typeof import("./file-format.js").parseFile> & {isLegacy?: boolean}} file
 * @returns {import("./import-report.js").Line[]}
 */
export function importSaved(file) {
  const { version, isWhole } = file;
  const saved = version < 3 ? migrated(file.characters, file.fights) : file;
  // Someone who brings everything onto an empty device is moving house, and none of their figures may change.
  const isMove = isWhole && ![CHARACTER, FIGHT, RULING].some((kind) => keys(kind).length);
  const sent = isMove ? saved.characters : saved.characters.map((each) => asSent(each, file.rulings));
  const changes = Object.values(saved.fights).flatMap((entries) => entries.flatMap((entry) => entry.changes ?? []));
  const characters = new CharacterMerge(sent, new Set(changes.map(({ join }) => join)), isWhole);
  const fights = mergeFights(saved.fights, version);
  const siteRulings = isWhole || !sent.length ? Object.entries(file.rulings ?? {}) : [];
  const rulings = siteRulings.filter(([id, reading]) => ownReading(id) !== reading);

  /** @type {[string, unknown][]} */
  const records = [];
  for (const [id, character] of characters.changed) records.push([CHARACTER + id, character]);
  for (const { key, added } of fights) for (const entry of added) records.push([recordKey(key, entry.id), entry]);
  if (isMove) for (const [id, reading] of rulings) records.push([RULING + id, reading]);
  const fault = writeAll(records);
  if (fault) throw new Error(NO_ROOM[fault]);

  playLatest(fights);
  for (const book of new Set(characters.fates.map(({ kept }) => kept.sheet.split(".")[0])))
    catchUpLosses(fightOf(book));
  const lines = [
    ...characterLines(characters.fates),
    ...fightLines(fights),
    ...rulingLines(rulings, isMove),
    ...fileLines(file),
  ];
  return lines.length ? lines : [{ words: "The file has nothing that is new here." }];
}

/**
 * Put the file's latest running fight in play, in each book that has none going. The Fight page opens on the latest of
 * all, unless it was showing a fight that is still going.
 * @param {FightMerge[]} fights
 */
function playLatest(fights) {
  const running = fights.filter(({ added, merged }) => added.length && !merged.isOver);
  for (const { key } of running.sort((one, other) => other.at - one.at)) {
    const inPlay = fightOf(key.split(".")[0]);
    if (!inPlay.fighters.size && inPlay.key !== key) play(key);
    if (!fightOf(device.get("last-fight", "")).fighters.size) device.set("last-fight", inPlay.book);
  }
}
