// This module puts the hits in order: the reader's book first, then the best of each other book, then the rest.

import { OUTSIDE } from "./library.js";
import { matchesOf } from "./scoring.js";

/** @typedef {import("./scoring.js").Match} Match */

// These five are fractions of the best score. A guess in the reader's book never hides another book's name.
const TO_LEAD = 0.6;
const TO_LEAD_A_NAME = 0.8;
const TO_FOLLOW = 0.85;
const FAIR = 0.3;
const TO_BE_LISTED = 0.15;
/** Only a match of a whole name reaches this score. */
const NAME = 0.78;
const OWN_BOOK = 1.2;
/** A rule comes before its calculator, which is usually just below it on the page, the more so if they share a title. */
const CALCULATOR = 0.9;
const NAMESAKE = 0.7;
const NOT_A_RULE = 0.8;
/** A text of fewer characters than this is no more than a chapter's introduction. */
const BARE = 400;

/**
 * @param {import("./library.js").Library} library
 * @param {import("./query.js").Reading[]} readings
 * @param {string} book The reader's, or "".
 */
export function ranked(library, readings, book) {
  const matches = bestOfEach(readings.flatMap((reading) => matchesOf(library, reading)));
  const best = matches[0]?.score ?? 0;
  /** @param {Match} match */
  const isOwn = (match) => match.entry.chapter.book === book;
  const listed = matches.filter((match) => match.score >= best * TO_BE_LISTED);
  const others = [...library.books.keys()]
    .flatMap((other) => (other !== book && listed.find((match) => match.entry.chapter.book === other)) || [])
    .filter((match) => match.score >= best * TO_FOLLOW)
    .sort(byScore);
  // Another book's rule leads only if the query is its name. A question is about the game being played.
  const isName = best >= NAME;
  const own = listed.filter((match) => isOwn(match) && match.score >= best * FAIR).slice(0, isName ? 2 : 3);
  const leads = own[0]?.score >= best * (isName ? TO_LEAD_A_NAME : TO_LEAD);
  const leaders = leads ? [...own, ...others] : [...others.slice(0, 1), ...own, ...others];
  /** @param {Match} match */
  const favoured = (match) => match.score * (isOwn(match) ? OWN_BOOK : 1);
  return [...new Set([...leaders, ...listed.sort((one, other) => favoured(other) - favoured(one))])];
}

/** @param {Match} one @param {Match} other */
const byScore = (one, other) => other.score - one.score || one.entry.id - other.entry.id;

/**
 * Return the best match for each entry, with the best of all first.
 * @param {Match[]} matches
 */
function bestOfEach(matches) {
  for (const match of matches) {
    const { entry, name } = match;
    if (!entry.level) match.score *= name?.kind === "title" && hasNamesake(entry) ? NAMESAKE : CALCULATOR;
    if (entry.chapter.book === OUTSIDE) match.score *= NOT_A_RULE;
    match.score -= entry.level / 2000;
  }
  /** @type {Map<Match["entry"], Match>} */
  const best = new Map();
  for (const match of matches.sort(byScore)) if (!best.has(match.entry)) best.set(match.entry, match);
  // A chapter's title with next to nothing under it gives way to the heading in it that answers as well.
  for (const { entry, score } of best.values()) {
    const top = entry.level > 1 && best.get(entry.chapter.entries[0]);
    const isBare = top && top.entry.level === 1 && top.entry.text.length < BARE;
    if (isBare && top.name && score >= top.score * 0.93) best.delete(top.entry);
  }
  return [...best.values()];
}

/** @param {Match["entry"]} calculator */
function hasNamesake({ chapter, title }) {
  return chapter.entries.some((entry) => entry.level && entry.title === title);
}
