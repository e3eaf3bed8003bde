// This module keeps the account of a character's lasting losses, of which `losses` is the total.
//
// Each loss is a wound, named after the fighter who took it, so carrying it on two devices counts it once. Healing and
// Recover name the wounds that they close, so they never cancel a loss that they did not know of.

import { alike, digest } from "./shapes.js";

/** @typedef {import("./shapes.js").Note} Note */
/** @typedef {import("./shapes.js").Losses} Losses */

/** This is the cause of a loss whose fight is not known, as on a character that came by link. */
const UNKNOWN = "unknown";
const RECOVER = "recover ";

/** @param {{counter: string, cause: string}} note */
const keyOf = ({ counter, cause }) => `${counter} ${cause}`;

/**
 * Return a character's ledger. If its `losses` have been edited without it, they are believed instead.
 * @param {{losses?: Losses, ledger?: Note[]}} character
 */
export function ledgerOf({ losses = {}, ledger = [] }) {
  return alike(totals(ledger), losses) ? ledger : adjusted([], losses);
}

/**
 * Return how far below full each counter stands.
 * @param {Note[]} ledger
 * @param {string} [apartFrom] A fighter whose own notes are left out, since their fight already counts them.
 * @returns {Losses}
 */
export function totals(ledger, apartFrom) {
  const notes = ledger.filter(({ cause }) => cause !== apartFrom);
  const counters = [...new Set(notes.map(({ counter }) => counter))];
  const sums = counters.map((counter) => [counter, sum(openWounds(notes, counter).map(([, open]) => open))]);
  return Object.fromEntries(sums.filter(([, lost]) => lost));
}

/**
 * Return how much of a fighter's loss the ledger already has.
 * @param {Note[]} ledger
 * @param {string} fighter
 * @param {string} counter
 */
export const carriedFrom = (ledger, fighter, counter) => noteIn(ledger, counter, fighter)?.wounds[fighter] ?? 0;

/**
 * Return the ledger with what one fight cost a counter, in place of whatever it had from that fight.
 * @param {Note[]} ledger
 * @param {string} fighter
 * @param {string} counter
 * @param {number} lost It is negative if the fight healed them.
 */
export function carried(ledger, fighter, counter, lost) {
  const others = ledger.filter(({ cause }) => cause !== fighter);
  const healed = closing(others, counter, -lost).map(([wound, amount]) => [wound, -amount]);
  return noted(ledger, counter, fighter, { ...Object.fromEntries(healed), [fighter]: lost });
}

/**
 * Return the ledger with these totals, by recovering from its wounds or adding one of unknown cause.
 * @param {Note[]} ledger
 * @param {Losses} losses
 */
export function adjusted(ledger, losses) {
  const before = totals(ledger);
  let after = ledger;
  for (const counter of Object.keys({ ...before, ...losses })) {
    const more = (losses[counter] ?? 0) - (before[counter] ?? 0);
    if (more > 0) after = noted(after, counter, UNKNOWN, { [UNKNOWN]: more });
    for (const [wound, amount] of closing(ledger, counter, -more)) {
      const already = noteIn(ledger, counter, RECOVER + wound)?.wounds[wound] ?? 0;
      after = noted(after, counter, RECOVER + wound, { [wound]: already - amount });
    }
  }
  return after;
}

/**
 * Return the ledger with its recoveries taken back to what they were in an earlier one.
 * @param {Note[]} ledger
 * @param {Note[]} earlier
 */
export function unrecovered(ledger, earlier) {
  let after = ledger;
  for (const { counter, cause, step } of ledger) {
    const before = noteIn(earlier, counter, cause);
    if (cause.startsWith(RECOVER) && step !== before?.step) after = noted(after, counter, cause, before?.wounds ?? {});
  }
  return after;
}

/**
 * Return the later of each note in two ledgers. It returns null if they disagree about losses of unknown cause, since
 * one may then hold the other's loss under another name.
 * @param {Note[]} one
 * @param {Note[]} other
 */
export function mergedLedger(one, other) {
  const [unknown, otherUnknown] = [one, other].map((ledger) => totals(ledger.filter(({ cause }) => cause === UNKNOWN)));
  if (!alike(unknown, otherUnknown)) {
    if (!alike(totals(one), totals(other))) return null;
    return sum(Object.values(unknown)) < sum(Object.values(otherUnknown)) ? one : other;
  }
  const latest = new Map([...one, ...other].sort(byLateness).map((note) => [keyOf(note), note]));
  return sorted([...latest.values()]);
}

/** Of two notes written apart at the same step, the larger has seen more. @type {(one: Note, other: Note) => number} */
function byLateness(one, other) {
  const [size, otherSize] = [one, other].map(({ wounds }) => Math.abs(sum(Object.values(wounds))));
  return one.step - other.step || size - otherSize || (digest(one.wounds) < digest(other.wounds) ? -1 : 1);
}

/** @param {Note[]} ledger */
const sorted = (ledger) => ledger.sort((one, other) => (keyOf(one) < keyOf(other) ? -1 : 1));

/** @param {number[]} amounts */
const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

/** @type {(ledger: Note[], counter: string, cause: string) => Note | undefined} */
const noteIn = (ledger, counter, cause) => ledger.find((note) => note.counter === counter && note.cause === cause);

/**
 * Return the ledger with one note added or replaced.
 * @param {Note[]} ledger
 * @param {string} counter
 * @param {string} cause
 * @param {Note["wounds"]} wounds
 */
function noted(ledger, counter, cause, wounds) {
  const old = noteIn(ledger, counter, cause);
  return sorted([...ledger.filter((note) => note !== old), { counter, cause, step: (old?.step ?? 0) + 1, wounds }]);
}

/**
 * Return each wound to a counter that is not yet closed, with what is left of it.
 * @param {Note[]} ledger
 * @param {string} counter
 */
function openWounds(ledger, counter) {
  /** @type {Map<string, number>} */
  const left = new Map();
  for (const { wounds } of ledger.filter((note) => note.counter === counter)) {
    for (const [wound, amount] of Object.entries(wounds)) left.set(wound, (left.get(wound) ?? 0) + amount);
  }
  return [...left].filter(([, amount]) => amount > 0);
}

/**
 * Share an amount of healing among the open wounds, and return how much each gets.
 * @param {Note[]} ledger
 * @param {string} counter
 * @param {number} healing
 */
function closing(ledger, counter, healing) {
  /** @type {[string, number][]} */
  const shares = [];
  let left = healing;
  for (const [wound, open] of openWounds(ledger, counter)) {
    if (left > 0) shares.push([wound, Math.min(open, left)]);
    left -= open;
  }
  return shares;
}
