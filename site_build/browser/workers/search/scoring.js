// This module scores how well each entry answers one reading of a query, from 0 to about 1. A name matched whole scores
// about 1, part of a name 0.6 to 0.8, and words of the text at most 0.35.

import { COUNTS } from "./library.js";
import { isSmall } from "./query.js";

/**
 * @typedef {import("./library.js").Library} Library
 * @typedef {import("./library.js").Entry} Entry
 * @typedef {import("./library.js").Name} Name
 * @typedef {import("./query.js").Reading} Reading
 * @typedef {import("./query.js").Term} Term
 *
 * @typedef {object} Match
 * @property {Entry} entry
 * @property {number} score
 * @property {boolean} isPartial Whether it lacks a word of the query.
 * @property {Name["bearers"][number]} [name] The name that it was found by.
 */

const KINDS = { title: 1, term: 0.99, alias: 0.96, part: 0.82, label: 0.8 };
/** This weighs a table's row that only repeats the name of one of its book's headings. */
const MENTION = 0.7;
/** This weighs a row that has the figures, beside a section that only lists the row's name among its aliases. */
const OWN_ROW = 0.98;
const IN_TEXT = 0.35;
const IN_OTHER_NAME = 0.45;
const IN_CHAPTER = 0.5;
const IN_BOOK = 0.9;
const CALCULATOR_WORDS = ["calculator", "calc", "tool"];
const TABLE_WORDS = ["table", "chart"];
const USUAL_LENGTH = 400;

/**
 * @param {Library} library
 * @param {Reading} reading
 * @returns {Match[]}
 */
export function matchesOf(library, { terms, trust }) {
  const evidence = terms.map((term) => evidenceOf(library, term));
  /**
   * Return what a word of the query counts for, if it is not in the entry's name.
   * @param {Entry} entry
   * @param {number} place
   */
  const elsewhere = (entry, place) =>
    Math.max(evidence[place][entry.id], terms.length > 1 ? inSurroundings(library, entry, terms[place]) : 0);
  /** @type {Map<Entry, Match>} */
  const matches = new Map();

  /** @param {Entry} entry @param {number[]} named @param {number} weight @param {Match["name"]} [name] */
  function consider(entry, named, weight, name, isWholeName = false) {
    let score = 0;
    let missing = 0;
    terms.forEach(({ share, isNeeded }, place) => {
      const found = named[place] ? named[place] * weight : elsewhere(entry, place) * (name ? 1 : 0.75);
      score += share * found;
      if (isNeeded && !found) missing += share;
    });
    if (missing > (isWholeName ? 0.7 : 0.5)) return;
    score *= trust * (missing ? 0.7 : 1);
    if (score > (matches.get(entry)?.score ?? 0)) matches.set(entry, { entry, score, isPartial: missing > 0, name });
  }

  const needed = terms.filter((term) => term.isNeeded);
  const stems = needed.flatMap((term) => [...term.stems.keys()]);
  for (const id of new Set(stems.flatMap((stem) => library.inNames.uses(stem)))) {
    const name = library.names[id];
    const { named, fit, isWholeName } = compare(name, terms);
    const headed = name.bearers.filter(({ kind }) => kind !== "label");
    const defining = new Set(headed.map(({ entry }) => entry.chapter.book));
    const titled = new Set(headed.filter(({ kind }) => kind !== "alias").map(({ entry }) => entry.chapter.book));
    const aliased = new Set(headed.map(({ entry }) => entry.chapter));
    for (const bearer of name.bearers) {
      const { chapter } = bearer.entry;
      const isMention = bearer.kind === "label" && defining.has(chapter.book);
      const isOwnRow = isMention && !titled.has(chapter.book) && aliased.has(chapter);
      const weight = isOwnRow ? OWN_ROW : KINDS[bearer.kind] * (isMention ? MENTION : 1);
      consider(bearer.entry, named, fit * weight, bearer, isWholeName);
    }
  }
  const mentions = evidence.filter((_, place) => terms[place].isNeeded);
  for (const entry of library.entries) {
    if (!matches.has(entry) && mentions.some((each) => each[entry.id])) consider(entry, [], 0);
  }
  // Between equal names, the entry whose text dwells on the words comes first.
  for (const match of matches.values()) {
    for (const [place, { share }] of terms.entries()) match.score += 0.01 * share * evidence[place][match.entry.id];
  }
  return [...matches.values()];
}

/**
 * Return how surely each term is in the name, and how nearly the terms make up the whole name.
 * @param {Name} name
 * @param {Term[]} terms
 */
function compare({ words, stems }, terms) {
  /** @type {number[]} */
  const taken = [];
  const named = terms.map((term) => {
    const likelihoods = stems.map((stem, place) => (taken.includes(place) ? 0 : (term.stems.get(stem) ?? 0)));
    const best = Math.max(...likelihoods);
    if (!best) return 0;
    const place = likelihoods.indexOf(best);
    taken.push(place);
    return words[place] === term.word ? best : best * 0.94;
  });
  const spare = words.reduce((sum, word, place) => sum + (taken.includes(place) ? 0 : isSmall(word) ? 0.4 : 1), 0);
  const isInOrder = taken.every((place, turn) => !turn || place > taken[turn - 1]);
  const isAllButSmall = words.every((word, place) => taken.includes(place) || isSmall(word));
  const fit =
    isAllButSmall && spare && terms.length > taken.length
      ? 0.97
      : spare
        ? 0.55 + (0.35 * taken.length) / (taken.length + spare)
        : 1;
  return { named, fit: isInOrder && taken.length === terms.length ? fit : fit * 0.93, isWholeName: !spare };
}

/**
 * Return, for each entry by its id, how strongly its text or any of its names has the term.
 * @param {Library} library
 * @param {Term} term
 */
function evidenceOf({ entries, names, inNames, inText }, term) {
  const strengths = new Float32Array(entries.length);
  for (const [stem, likelihood] of term.stems) {
    for (const use of inText.uses(stem)) {
      const id = Math.floor(use / COUNTS);
      const density = (use % COUNTS) / (0.5 + (0.5 * entries[id].text.length) / USUAL_LENGTH);
      strengths[id] = Math.max(strengths[id], likelihood * IN_TEXT * (0.6 + (0.4 * density) / (density + 1)));
    }
  }
  const inTextAlone = strengths.slice();
  for (const [stem, likelihood] of term.stems) {
    for (const { entry, kind } of inNames.uses(stem).flatMap((id) => names[id].bearers)) {
      if (kind === "label") continue;
      strengths[entry.id] = Math.max(strengths[entry.id], likelihood * IN_OTHER_NAME + inTextAlone[entry.id] / 4);
    }
  }
  return strengths;
}

/**
 * Return what a term counts for if it names the entry's book, chapter or kind. This is how "zenfar armour", "wizard hit
 * points", "crit table" and "xp calculator" each narrow the search.
 * @param {Library} library
 * @param {Entry} entry
 * @param {Term} term
 */
function inSurroundings({ books }, { chapter, level, text }, { word, stems }) {
  if (!level && CALCULATOR_WORDS.includes(word)) return IN_BOOK * 1.3;
  if (TABLE_WORDS.includes(word) && text.includes("\v")) return IN_BOOK;
  const [stem] = stems.keys();
  return books.get(chapter.book)?.has(stem) ? IN_BOOK : chapter.stems.has(stem) ? IN_CHAPTER : 0;
}
