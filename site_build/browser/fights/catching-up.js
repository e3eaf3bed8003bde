// This module keeps fighters true to their sheets. What has changed on a sheet is added to the fight's log as an
// automatic entry, which Undo passes over.

import { character, described, nameIn, personOf, readingsFor } from "../saved/characters.js";
import { ledgerOf, totals } from "../saved/ledger.js";
import { alike } from "../saved/shapes.js";
import { offsetFor } from "./counts.js";
import { sheetFigures } from "./joining.js";
import { unnumbered, unusedName } from "./names.js";

/** @typedef {import("./fight-log.js").FightLog} FightLog */
/** @typedef {import("./fight-state.js").Fighter} Fighter */
/** @typedef {import("../saved/shapes.js").Change} Change */
/** @typedef {import("../saved/shapes.js").SheetFigures} SheetFigures */

/** Formats 1 and 2 kept no seed. Such a fighter follows their sheet only if it gives the same for all of these. */
const TRIAL_SEEDS = ["0", "1", "2", "3", "4", "5", "6", "7"];

/**
 * This holds Python's last answer for each source and seed, with the question that it answers.
 * @type {Map<string, {question: string, figures: SheetFigures | null}>}
 */
const answers = new Map();
/** Each catching up waits for the one before it, so that Python is not asked the same thing twice. */
let latest = Promise.resolve();

/**
 * Bring a fight's fighters up to date with their sheets. It fails if Python does.
 * @param {FightLog} log
 */
export function catchUp(log) {
  catchUpLosses(log);
  const next = () => catchUpFigures(log);
  latest = latest.then(next, next);
  return latest;
}

/** @param {FightLog} log */
async function catchUpFigures(log) {
  // A sheet or the fight may change while Python is answering, so this asks until no question is left.
  for (let open = unanswered(log); open.length; open = unanswered(log)) {
    for (const { key, question, sheet, character, seeds } of open) {
      answers.set(key, { question, figures: await agreedFigures(sheet, character, seeds) });
    }
  }
  const taken = new Set(log.lineUp.map((id) => log.nameOf(id)));
  const changes = questions(log).flatMap(({ id, fighter, key }) => {
    const figures = answers.get(key)?.figures;
    const sheet = figures && news(fighter, figures, taken);
    return sheet ? { fighter: id, sheet } : [];
  });
  record(log, changes);
}

/**
 * Give each character's fighter the losses that their sheet now has, in every counter that the fight has not changed.
 * @param {FightLog} log
 * @param {string[]} [justCarried] These characters' fighters take their losses even in counters that it has changed.
 */
export function catchUpLosses(log, justCarried = []) {
  const changes = [...standIns(log, log.fighters)].flatMap(({ id, saved, counts }) => {
    const losses = totals(ledgerOf(saved), id);
    return counts
      .filter(({ count }) => !count.isTouched || justCarried.includes(saved.id))
      .filter(({ counter, count }) => count.brought !== (losses[counter] ?? 0))
      .map(({ counter, count }) => {
        const brought = losses[counter] ?? 0;
        // A figure that the GM has typed stands, since it may already allow for the loss.
        return {
          fighter: id,
          counter,
          brought,
          offset: count.isSet ? offsetFor({ ...count, brought }, count.now) : undefined,
        };
      });
  });
  record(log, changes);
}

/**
 * Yield each fighter who stands for a saved character, with that character and their lasting counters.
 * @param {FightLog} log
 * @param {Map<string, Fighter>} fighters
 */
export function* standIns(log, fighters) {
  for (const [id, fighter] of fighters) {
    const saved = fighter.isCopy ? null : character(fighter.source);
    const counts = log.counters.flatMap(([counter, label, isLasting]) => {
      const count = fighter.counters.get(counter);
      return isLasting && count?.full !== undefined ? { counter, label, count } : [];
    });
    if (saved && !saved.deleted) yield { id, saved, counts };
  }
}

/** Return what to ask Python about each fighter who has a sheet. @param {FightLog} log */
function questions(log) {
  return [...log.fighters].flatMap(([id, fighter]) => {
    const person = personOf(fighter.source);
    if (!person) return [];
    const [{ sheet }, character] = [person, described(person)];
    const seeds = fighter.sheet?.seed === undefined ? TRIAL_SEEDS : [fighter.sheet.seed];
    const question = JSON.stringify([character.inputs, readingsFor({ sheet, rulings: character.rulings })]);
    return { id, fighter, key: `${fighter.source} ${seeds}`, question, sheet, character, seeds };
  });
}

/** Return the questions that Python has yet to answer, each once. @param {FightLog} log */
function unanswered(log) {
  const open = questions(log).filter(({ key, question }) => answers.get(key)?.question !== question);
  return [...new Map(open.map((each) => [each.key, each])).values()];
}

/**
 * Return what a sheet gives with every one of these seeds, or null if that depends on the seed.
 * @param {string} sheet
 * @param {object} character
 * @param {string[]} seeds
 */
async function agreedFigures(sheet, character, seeds) {
  const [first, ...rest] = await Promise.all(seeds.map((seed) => sheetFigures(sheet, character, seed)));
  return rest.every((other) => areAlike(first, other)) ? first : null;
}

/** @type {(one: SheetFigures, other: SheetFigures) => boolean} */
const areAlike = (one, other) => alike(one.inputs, other.inputs) && alike(one.counters, other.counters);

/**
 * Return the figures to record for a fighter, or null if their sheet gives what it gave before.
 * @param {Fighter} fighter
 * @param {SheetFigures} figures
 * @param {Set<string>} taken The names that are in use, to which a new one is added.
 */
function news(fighter, figures, taken) {
  const old = fighter.sheet ?? fighter.joined;
  const [wanted, had] = [nameIn(figures.inputs), nameIn(old.inputs)];
  const isSameName = had === wanted || unnumbered(had) === unnumbered(wanted);
  const name = isSameName ? had : unusedName(wanted, taken);
  taken.add(name);
  const named = { ...figures, inputs: { ...figures.inputs, name } };
  return areAlike(named, old) ? null : named;
}

/**
 * @param {FightLog} log
 * @param {Change[]} changes
 */
function record(log, changes) {
  const names = new Set(changes.map(({ fighter = "" }) => log.nameOf(fighter)));
  if (changes.length) log.record(`As on the sheet: ${[...names].join(", ")}`, changes, { automatic: true });
}
