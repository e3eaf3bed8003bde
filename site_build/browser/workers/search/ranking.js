// The order of the hits: the reader's book first, then the best of each other book, then the rest.

import { matchesOf } from "./scoring.js";

/** @typedef {import("./scoring.js").Match} Match */

/** As parts of the best score. The reader's book leads only with a hit this good, so a guess never hides a name. */
const TO_LEAD = 0.8;
const TO_FOLLOW = 0.6;
const TO_BE_LISTED = 0.15;
const OWN_BOOK = 1.2;
/** A rule comes before its calculator, which is usually just below it on the page, the more so if they share a title. */
const CALCULATOR = 0.9;
const NAMESAKE = 0.7;
/** In characters: no more than a chapter's introduction. */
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
  const good = listed.filter((match) => match.score >= best * TO_FOLLOW);
  const own = good.filter(isOwn).slice(0, 2);
  const others = [...library.books.keys()]
    .flatMap((other) => (other !== book && good.find((match) => match.entry.chapter.book === other)) || [])
    .filter((match) => match.score >= best * TO_LEAD)
    .sort(byScore);
  const leaders = own[0]?.score >= best * TO_LEAD ? [...own, ...others] : [...others.slice(0, 2), ...own, ...others];
  /** @param {Match} match */
  const favoured = (match) => match.score * (isOwn(match) ? OWN_BOOK : 1);
  return [...new Set([...leaders, ...listed.sort((one, other) => favoured(other) - favoured(one))])];
}

/** @param {Match} one @param {Match} other */
const byScore = (one, other) => other.score - one.score || one.entry.id - other.entry.id;

/** One match for each entry, best first. @param {Match[]} matches */
function bestOfEach(matches) {
  for (const match of matches) {
    const { entry, name } = match;
    if (!entry.level) match.score *= name?.kind === "title" && hasNamesake(entry) ? NAMESAKE : CALCULATOR;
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
