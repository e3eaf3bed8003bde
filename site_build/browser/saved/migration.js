// This module turns what formats 1 and 2 saved into format 3, for a file and for this device's storage alike.
//
// An old log went on after its fight had ended, and the next fight followed in the same log. It is cut into one log
// for each fight. The result depends only on the records, so two devices that each migrate a copy can still merge them.

import { lostIn } from "../fights/counts.js";
import { FightState, inOrder } from "../fights/fight-state.js";
import { adjusted, carried } from "./ledger.js";
import { isOld, isOldCatchUp } from "./shapes.js";

/** @typedef {import("./shapes.js").Character} Character */
/** @typedef {import("./shapes.js").Entry} Entry */

/**
 * Return the characters and fights in format 3. Whatever needs no change is returned as the same object.
 * @param {Character[]} characters
 * @param {Record<string, Entry[]>} logs
 */
export function migrated(characters, logs) {
  /** @type {Record<string, Entry[]>} */
  const fights = {};
  for (const [key, log] of Object.entries(logs)) {
    const pieces = log.some(isOld) ? separate(log.toSorted(inOrder)) : [log];
    const [book, own = "first"] = key.split(".");
    for (const piece of pieces) {
      // The last fight keeps the log's key, so that it stays in play.
      const home = piece === pieces.at(-1) ? key : `${book}.${own.slice(0, 20)}-${piece[0].id.slice(0, 40)}`;
      fights[home] = [...new Map([...(fights[home] ?? []), ...piece].map((entry) => [entry.id, entry])).values()];
    }
  }
  const settled = Object.values(fights)
    .flatMap((entries) => (entries.some((entry) => entry.settled) ? standing(entries) : []))
    .sort(inOrder)
    .flatMap((entry) => entry.settled ?? []);
  return { characters: characters.map((character) => withLedger(character, settled)), fights };
}

/** Return the entries that have not been undone. @param {Entry[]} entries */
function standing(entries) {
  const { undone } = new FightState(entries.toSorted(inOrder));
  return entries.filter(({ id }) => !undone.has(id));
}

/**
 * Cut an old log wherever a fighter joins after an ending.
 * @param {Entry[]} log It must be in order.
 */
function separate(log) {
  const { undone } = new FightState(log);
  /** @type {Entry[][]} */
  const pieces = [[]];
  /** @type {Map<string | undefined, Entry[]>} */
  const homes = new Map();
  let ending = "";
  for (const old of log) {
    let entry = isOldCatchUp(old) ? asCatchUp(old) : old;
    if (ending && old.changes?.some((change) => "join" in change)) {
      entry = { ...old, follows: { ending, title: new FightState(pieces[pieces.length - 1]).title } };
      pieces.push([]);
      ending = "";
    }
    // An undoing belongs with what it undoes, and an answer to an offer with the fight that made the offer.
    const latest = pieces[pieces.length - 1];
    const home = homes.get(old.undoes) ?? (old.carried && !ending ? (pieces.at(-2) ?? latest) : latest);
    if (old.changes?.some(({ end }) => end)) {
      entry = { ...entry, changes: [{ over: true }] };
      if (!undone.has(old.id)) ending = old.id;
    }
    home.push(old.carried ? asSettlement(entry, new FightState(home)) : entry);
    homes.set(old.id, home);
  }
  return pieces;
}

/**
 * Rewrite an entry that set counters outright as one that gives the losses which the fighters brought.
 * @param {Entry} entry
 * @returns {Entry}
 */
function asCatchUp(entry) {
  const changes = entry.changes?.map(({ fighter, counter, to = 0, full = to }) => ({
    fighter,
    counter,
    brought: full - to,
  }));
  return { ...entry, changes, automatic: true };
}

/**
 * Rewrite an entry that gave characters' new totals as one that gives what each fighter lost.
 * @param {Entry} entry
 * @param {FightState} state It is the fight as the entry found it.
 * @returns {Entry}
 */
function asSettlement({ carried: totals = [], ...entry }, state) {
  const settled = [...state.fighters].flatMap(([fighter, { source, isCopy, counters }]) => {
    const total = totals.find(({ character }) => character === source);
    const changed = isCopy || !source ? [] : [...counters].filter(([, count]) => lostIn(count));
    return changed.map(([counter, count]) => {
      const isCarried = total?.from[counter] !== total?.to[counter];
      return { character: source, fighter, counter, lost: lostIn(count), isCarried };
    });
  });
  return { ...entry, settled };
}

/**
 * Give a character a ledger that names the fights which their losses came from. The totals stay as they are.
 * @param {Character} character
 * @param {import("./shapes.js").Settlement[]} settled
 */
function withLedger(character, settled) {
  const own = settled.filter((each) => each.character === character.id && each.isCarried);
  if (character.ledger || !own.length) return character;
  /** @type {import("./shapes.js").Note[]} */
  let ledger = [];
  for (const { fighter, counter, lost } of own) ledger = carried(ledger, fighter, counter, lost);
  return { ...character, ledger: adjusted(ledger, character.losses ?? {}) };
}
