// This module finds who can fill a calculator, and keeps each side of a question true to its character and the fight.

import { fightOf } from "../fights/fight-log.js";
import { askSheet, bookOf, described, personOf, readingsFor } from "../saved/characters.js";
import { isWithin } from "./question.js";

/** @typedef {import("./question.js").Question} Question */
/** @typedef {import("./question.js").Who} Who */
/** @typedef {Map<string, string[]>} Sheets These are the sheets that can fill each side. */

/**
 * Return the fighters who can fill from these sheets. An extra has no sheet, and can fill from any.
 * @param {string[]} sheets
 * @returns {Who[]}
 */
export function fightersOf(sheets) {
  const log = fightOf(bookOf(sheets[0]));
  return log.lineUp
    .map((fighter) => ({ fighter, name: log.nameOf(fighter), source: log.fighters.get(fighter)?.source ?? "" }))
    .filter(({ source }) => sheets.includes(personOf(source)?.sheet ?? sheets[0]));
}

/**
 * Find the same person as they are now, having perhaps joined the fight or left it. Return null if they are gone.
 * @param {Who} who
 * @param {string[]} sheets
 * @returns {Who | null}
 */
function asNow({ source, fighter }, sheets) {
  const fighters = fightersOf(sheets);
  const same = fighters.find((each) => (fighter ? each.fighter === fighter : each.source === source));
  const person = same || fighters.some((each) => each.source === source) ? null : personOf(source);
  return same ?? (person && { source, name: person.name });
}

/**
 * Return what to ask Python for a side, null if its last answer stands, or "gone" if nobody can fill it.
 * @param {Question} question
 * @param {string} name
 * @param {string[]} sheets
 */
function wanted(question, name, sheets) {
  const side = question.sides.get(name);
  const who = side && sheets.length ? asNow(side.who, sheets) : null;
  if (!side || !who) return "gone";
  const person = personOf(who.source);
  const sheet = person?.sheet ?? sheets[0];
  const fighter = fightOf(bookOf(sheet)).fighters.get(who.fighter ?? "");
  const counters = Object.fromEntries([...(fighter?.counters ?? [])].map(([counter, { now }]) => [counter, now]));
  const facts = { ...(person ? described(person) : { extra: true }), fighter: fighter?.inputs, counters };
  const asked = { of: JSON.stringify([who, facts, readingsFor({ sheet })]), typed: question.seenBy(name) };
  const paths = Object.keys({ ...side.asked?.typed, ...asked.typed }).filter((path) => isWithin(path, side.follows));
  if (side.asked?.of === asked.of && paths.every((path) => side.asked?.typed[path] === asked.typed[path])) return null;
  const byHand = Object.keys(asked.typed).filter((path) => question.fields.get(path)?.source === "typed");
  const sent = { ...facts, side: name, variant: side.variant, typed: asked.typed, by_hand: byHand };
  return { who, sheet, asked, isExtra: !person, sent };
}

/**
 * @param {Question} question
 * @param {Sheets} sheets
 */
export function isBehind(question, sheets) {
  return [...question.sides.keys()].some((side) => wanted(question, side, sheets.get(side) ?? []));
}

/**
 * Fill each side that is behind. Return what to tell the reader of any that had to be let go.
 * @param {Question} question
 * @param {Sheets} sheets
 * @param {{calculator: string, key: object, isCurrent: () => boolean}} asker
 */
export async function catchUp(question, sheets, { calculator, key, isCurrent }) {
  const words = [];
  for (const [name, side] of [...question.sides]) {
    const want = wanted(question, name, sheets.get(name) ?? []);
    if (!want) continue;
    try {
      if (want === "gone") throw new Error(`${side.who.name} is no longer here to fill from.`, { cause: "refused" });
      const reply = await askSheet(want.sheet, "fill", { ...want.sent, calculator }, key);
      if (!isCurrent()) break;
      const { inputs, owns, follows, variants, variant, left_out: mistakes } = reply;
      let warning = want.isExtra ? `${want.who.name} has no sheet: type what is blank.` : "";
      if (mistakes.length) warning = `${want.who.name}'s sheet has a mistake in ${mistakes.join(", ")}.`;
      side.who = want.who;
      question.fill(name, { inputs, owns, follows, variants, variant, warning, asked: want.asked });
    } catch (error) {
      if (!isCurrent()) break;
      if (!(error instanceof Error && error.cause === "refused")) throw error;
      question.dismiss(name);
      words.push(error.message);
    }
  }
  return words;
}
