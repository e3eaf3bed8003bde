// This module brings fighters into a fight: characters, extras, creatures and copies.

import { freshSeed } from "../calculators/form.js";
import { askDice } from "../rolls/asking.js";
import { askSheet, bookOf, nameIn } from "../saved/characters.js";
import { newId } from "../saved/records.js";
import { fingerprint } from "../saved/shapes.js";
import { fightOf, play } from "./fight-log.js";
import { fullValues } from "./fight-state.js";
import { unusedName } from "./names.js";

/** @typedef {import("./fight-log.js").FightLog} FightLog */
/** @typedef {import("../saved/shapes.js").SheetFigures} SheetFigures */
/**
 * @typedef {object} Newcomer
 * @property {import("../calculators/form.js").Inputs} inputs
 * @property {Record<string, number>} [counters] Each counter's full value.
 * @property {Record<string, number>} [losses] What they carry from earlier fights.
 * @property {string} [source]
 * @property {SheetFigures} [sheet] What their sheet gives, which the inputs and counters may differ from.
 * @property {string} [creature]
 * @property {string[]} [rolled] Words for the log about any dice that were rolled for them.
 */

/**
 * @typedef {object} Creature
 * @property {string} name
 * @property {string} address
 * @property {Record<string, number | string>} counters Each is a number, or dice.
 * @property {number} bonus
 * @property {string} [dialect] The dialect of its dice.
 * @property {string} [page]
 */

/**
 * Ask Python what a character's sheet gives their fighter.
 * @param {string} sheet
 * @param {object} character It is in the form that `described` returns.
 * @param {string} seed It is kept with the figures, so that any dice which the sheet rolls can come up the same again.
 * @returns {Promise<SheetFigures>}
 */
export async function sheetFigures(sheet, character, seed) {
  const reply = await askSheet(sheet, "join", { ...character, seed });
  const inputs = { ...reply.inputs };
  if (reply.left_out.length) inputs.note = `The sheet has a mistake in ${reply.left_out.join(", ")}`;
  return { inputs, counters: reply.counters, seed };
}

/**
 * Add a character to the fight in play. Their first fighter arrives with their losses, and any more are whole copies.
 * @param {string} sheet
 * @param {string} source
 * @param {{losses?: Record<string, number>, [key: string]: unknown}} character It is as `described` returns it.
 */
export async function join(sheet, source, character, count = 1) {
  const figures = await Promise.all(Array.from({ length: count }, () => sheetFigures(sheet, character, freshSeed())));
  const log = fightOf(bookOf(sheet));
  const isIn = [...log.fighters.values()].some((each) => each.source === source);
  const newcomers = figures.map((each, place) => {
    return {
      source,
      sheet: each,
      inputs: each.inputs,
      counters: each.counters,
      losses: isIn || place ? {} : character.losses,
    };
  });
  return enter(log, newcomers);
}

/**
 * Add some of a creature. A counter that is given as dice is rolled for each one.
 * @param {FightLog} log
 * @param {Creature} creature
 * @param {number} count
 */
export async function enterCreature(log, { name, address, counters, bonus, dialect = "" }, count) {
  const inputs = { name, ...(bonus ? { initiative_bonus: String(bonus) } : {}) };
  const labels = Object.fromEntries(log.counters);
  const newcomers = Array.from({ length: count }, async () => {
    /** @type {Newcomer & Required<Pick<Newcomer, "counters" | "rolled">>} */
    const one = { inputs, creature: address, counters: {}, rolled: [] };
    for (const [counter, full] of Object.entries(counters)) {
      one.counters[counter] = typeof full === "number" ? full : await totalOf(full, dialect);
      if (typeof full !== "number") one.rolled.push(`${labels[counter]} ${full} rolled ${one.counters[counter]}`);
    }
    return one;
  });
  return enter(log, await Promise.all(newcomers));
}

/**
 * @param {string} dice
 * @param {string} dialect
 * @returns {Promise<number>}
 */
async function totalOf(dice, dialect) {
  const reply = await askDice({ op: "roll", dice, dialect, unit: "", numbers: {}, seed: freshSeed() }, {});
  if (!reply.ok) throw new Error(reply.error.message);
  return reply.values.total;
}

/**
 * Add fighters in one entry of the log, and return their ids. If the fight has ended, they begin the next one.
 * @param {FightLog} log It must be the fight in play.
 * @param {Newcomer[]} newcomers
 */
export function enter(log, newcomers) {
  const [ending] = log.state.endings;
  const follows = ending && { ending: ending.id, title: log.state.title };
  if (ending) play(`${log.book}.${newId()}`);
  const taken = new Set([...log.fighters.keys()].map((id) => log.nameOf(id)));
  const ids = newcomers.map(({ source }, place) => idFor(log, source, place));
  /** @type {string[]} */
  const details = [];
  const changes = newcomers.flatMap((newcomer, place) => {
    const { inputs, counters = {}, losses = {}, source = "", creature, rolled } = newcomer;
    const [fighter, name] = [ids[place], unusedName(nameIn(inputs), taken)];
    taken.add(name);
    if (rolled?.length) details.push(`${name}: ${rolled.join(", ")}`);
    const sheet = newcomer.sheet && { ...newcomer.sheet, inputs: { ...newcomer.sheet.inputs, name } };
    const counts = Object.entries(counters).map(([counter, full]) => ({
      fighter,
      counter,
      full,
      brought: losses[counter],
    }));
    return [{ fighter, join: source, creature: creature || undefined, set: { ...inputs, name }, sheet }, ...counts];
  });
  const [several, one] = [`${ids.length} × ${nameIn(newcomers[0].inputs)} join`, `${[...taken].at(-1)} joins`];
  log.record(ids.length > 1 ? several : one, changes, { details: details.length ? details : undefined, follows });
  return ids;
}

/**
 * Return a newcomer's id. Two devices that add one character to the same fight arrive at the same id, so that a merge
 * gives one fighter with the hits of both.
 * @param {FightLog} log
 * @param {string | undefined} source
 * @param {number} place How many others join ahead of this one in the same entry.
 */
function idFor({ entries, state }, source, place) {
  if (!(source && entries.length)) return newId();
  const earlier = [...state.joined.values()].filter((each) => each === source).length;
  const id = fingerprint(`${entries[0].id} ${source} ${earlier + place}`);
  return state.joined.has(id) ? newId() : id;
}

/**
 * Return another fighter like this one, with nothing of what the fight has done to it.
 * @param {import("./fight-state.js").Fighter} fighter
 * @param {string[]} passing The fields that note what has happened in the fight.
 * @returns {Newcomer}
 */
export function copyOf(fighter, passing) {
  const { inputs, source, creature, sheet } = fighter;
  const lasting = Object.entries(inputs).filter(([path]) => !passing.includes(path.split(".")[0]));
  return { source, creature, sheet, inputs: Object.fromEntries(lasting), counters: fullValues(fighter) };
}
