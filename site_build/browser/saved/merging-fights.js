// This module decides what becomes of each fight in an imported file. It writes nothing itself.
//
// Two logs are of the same fight if they share an entry, whatever their keys. The merged log has every entry of both.

import { everyFight } from "../fights/fight-log.js";
import { FightState, inOrder } from "../fights/fight-state.js";
import { newId } from "./records.js";
import { canonical } from "./shapes.js";

/** @typedef {import("./shapes.js").Entry} Entry */
/** @typedef {import("../fights/fight-log.js").FightLog} FightLog */
/**
 * @typedef {object} FightMerge
 * @property {string} key The fight's key on this device.
 * @property {FightLog} [mine] The fight as this device had it, if it did.
 * @property {FightState} theirs The fight as the file has it.
 * @property {FightState} merged
 * @property {Entry[]} added The entries to write.
 * @property {boolean} isBoth Whether each side had entries that the other lacked.
 * @property {Entry[]} doubted The lines that an old file takes back, but that go on counting here.
 * @property {number} at The time of the file's last entry.
 */

/**
 * @param {Record<string, Entry[]>} fights
 * @param {number} version The format that the file was written in.
 * @returns {FightMerge[]}
 */
export function mergeFights(fights, version) {
  const here = everyFight();
  const logs = Object.entries(fights).filter(([, entries]) => entries.length);
  const matches = matched(logs, here);
  return logs.map(([key, entries]) => {
    entries.sort(inOrder);
    const mine = matches.get(key);
    const had = new Map(mine?.entries.map((entry) => [entry.id, entry]));
    const fresh = entries.filter((entry) => isFuller(entry, had.get(entry.id)));
    const doubts = version < 3 && mine ? doubtfulUndoings(entries, mine) : [];
    const added = doubts.length ? [...fresh, redoing(doubts, [...had.values(), ...entries])] : fresh;
    const union = new Map([...had, ...added.map((entry) => /** @type {const} */ ([entry.id, entry]))]);
    const isTaken = here.some((log) => log.key === key);
    return {
      key: mine?.key ?? (isTaken ? `${key.split(".")[0]}.${newId()}` : key),
      mine,
      theirs: new FightState(entries),
      merged: new FightState([...union.values()].sort(inOrder)),
      added,
      isBoth: fresh.length > 0 && new Set([...had.keys(), ...entries.map(({ id }) => id)]).size > entries.length,
      doubted: doubts.flatMap(({ undoes = "" }) => had.get(undoes) ?? []),
      at: entries[entries.length - 1].at,
    };
  });
}

/**
 * Pair each of the file's fights with the one here that shares most entries with it. Formats 1 and 2 kept two
 * versions of a fight side by side, so there may be several to choose from on either side.
 * @param {[string, Entry[]][]} logs
 * @param {FightLog[]} here
 */
function matched(logs, here) {
  /** @type {Map<string, {log: FightLog, entry: Entry}[]>} */
  const holders = new Map();
  for (const log of here) {
    for (const entry of log.entries) {
      const id = `${log.book} ${entry.id}`;
      holders.set(id, [...(holders.get(id) ?? []), { log, entry }]);
    }
  }
  const pairs = logs.flatMap(([key, entries]) => {
    /** @type {Map<FightLog, number>} */
    const shared = new Map();
    const strangers = new Set();
    for (const theirs of entries) {
      for (const { log, entry } of holders.get(`${key.split(".")[0]} ${theirs.id}`) ?? []) {
        if (outline(entry) === outline(theirs)) shared.set(log, (shared.get(log) ?? 0) + 1);
        else strangers.add(log);
      }
    }
    return [...shared].filter(([log]) => !strangers.has(log)).map(([log, count]) => ({ key, log, count }));
  });
  const sameKeyFirst = [...pairs.filter(({ key, log }) => key === log.key), ...pairs];
  /** @type {Map<string, FightLog>} */
  const matches = new Map();
  const claimed = new Set();
  for (const { key, log } of sameKeyFirst.sort((one, other) => other.count - one.count)) {
    if (matches.has(key) || claimed.has(log)) continue;
    matches.set(key, log);
    claimed.add(log);
  }
  return matches;
}

/**
 * Return what two copies of one entry must have in common. Formats 1 and 2 rewrote the words of an entry while they
 * were being typed, and the character that it named on import, but never its figures.
 * @param {Entry} entry
 */
function outline({ at, undoes, changes = [] }) {
  return canonical([at, undoes, changes.map(({ fighter, counter, by, to, over }) => [fighter, counter, by, to, over])]);
}

/**
 * Say whether to take the file's copy of an entry. Of two that differ, every device keeps the longer.
 * @param {Entry} theirs
 * @param {Entry | undefined} mine
 */
function isFuller(theirs, mine) {
  if (!mine) return true;
  const [text, own] = [canonical(theirs), canonical(mine)];
  return text.length === own.length ? text > own : text.length > own.length;
}

/**
 * Return the undoings at the end of an old log that take back a line which counts here. Redo used to erase an undoing,
 * so this device may have had them and redone them.
 * @param {Entry[]} entries
 * @param {FightLog} mine
 */
function doubtfulUndoings(entries, mine) {
  const had = new Set(mine.entries.map(({ id }) => id));
  const trailing = entries.slice(entries.findLastIndex(({ undoes }) => !undoes) + 1);
  return trailing.filter(({ id, undoes = "" }) => !had.has(id) && had.has(undoes) && !mine.state.undone.has(undoes));
}

/**
 * Return an entry that takes back these undoings, and comes after all the rest.
 * @param {Entry[]} undoings
 * @param {Entry[]} entries
 * @returns {Entry}
 */
function redoing(undoings, entries) {
  const latest = entries.reduce((most, { at }) => Math.max(most, at), 0);
  return { id: newId(), at: latest + 1, redoes: undoings.map(({ id }) => id) };
}
