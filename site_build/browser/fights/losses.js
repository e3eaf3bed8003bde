// This module finds the lasting losses that an ended fight has yet to carry to the sheets, and carries them.

import { carried, carriedFrom, ledgerOf, totals } from "../saved/ledger.js";
import { catchUpLosses, standIns } from "./catching-up.js";
import { lostIn } from "./counts.js";
import { FightLog, fightOf, figure } from "./fight-log.js";

/** @typedef {{character: string, fighter: string, counter: string, lost: number}} Loss */
/** @typedef {{words: string, losses: Loss[]}} Offer The words say where it would leave one character. */

/**
 * Return an offer for each character whom an ended fight hurt or healed, unless that has been carried or declined.
 * @param {FightLog} log
 * @returns {Offer[]}
 */
export function offersOf(log) {
  if (!log.state.isOver) return [];
  return [...standIns(log, log.state.fighters)].flatMap(({ id: fighter, saved, counts }) => {
    const ledger = ledgerOf(saved);
    const open = counts.flatMap(({ counter, label, count }) => {
      const lost = lostIn(count);
      const answer = log.state.settled.findLast((each) => each.fighter === fighter && each.counter === counter);
      const isDeclined = answer?.lost === lost && !answer.isCarried;
      if (isDeclined || carriedFrom(ledger, fighter, counter) === lost) return [];
      const after = totals(carried(ledger, fighter, counter, lost))[counter] ?? 0;
      if (after === (totals(ledger)[counter] ?? 0)) return [];
      const words = `${label} ${figure(Number(count.full) - after)} of ${figure(Number(count.full))}`;
      return { words, loss: { character: saved.id, fighter, counter, lost } };
    });
    const words = `${log.nameOf(fighter)}: ${open.map((each) => each.words).join(", ")}`;
    return open.length ? { words, losses: open.map(({ loss }) => loss) } : [];
  });
}

/**
 * Record the answer to a fight's offers, and carry those that were accepted to the sheets and the fight in play.
 * @param {string} key The ended fight.
 * @param {Offer[]} offers
 * @param {Offer[]} accepted
 * @returns {{text: string, undo: () => void}} What was done, and a way to take it back from any fight.
 */
export function settle(key, offers, accepted) {
  const settled = offers.flatMap((offer) =>
    offer.losses.map((loss) => ({ ...loss, isCarried: accepted.includes(offer) })),
  );
  const characters = accepted.map(({ losses }) => losses[0].character);
  const text = `Carried from the fight: ${accepted.map(({ words }) => words).join("; ") || "nothing"}`;
  const log = new FightLog(key);
  const entry = log.record(text, [], { settled });
  catchUpLosses(fightOf(log.book), characters);
  const undo = () => {
    new FightLog(key).undo(entry);
    catchUpLosses(fightOf(log.book), characters);
  };
  return { text, undo };
}
