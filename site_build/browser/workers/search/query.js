// This module works out what a query may mean: its words as typed, run together, split or spelt out, and the stems that
// each may stand for.

import { phrasesIn, synonymsOf } from "./thesaurus.js";
import { stemOf, wordsOf } from "./words.js";

/**
 * @typedef {import("./library.js").Library} Library
 * @typedef {import("./vocabulary.js").Vocabulary} Vocabulary
 *
 * @typedef {object} Term
 * @property {string} word
 * @property {number} share Of the whole query: rare words count for more.
 * @property {boolean} isNeeded False for the small words of a question, and words that no book has.
 * @property {Map<string, number>} stems Each with how likely it is to be meant, up to 1.
 *
 * @typedef {{ terms: Term[], trust: number }} Reading
 */

const MOST_WORDS = 12;
const SHORTEST_PREFIX = 3;
const MOST_READINGS = 16;
/** This much is left of a synonym's likelihood when the books use the typed word in a name. */
const BESIDE_A_NAME = 0.8;
const MEASURE = /^(\d+)(?!(?:st|nd|rd|th)$)([a-z]{1,5})$/;
/** These words still match, and alone they are searched like any word; but beside others they count for little. */
const SMALL_WORDS = new Set(
  wordsOf(`a an the of to in on at for and or with from by is are be it its i me my you your we do does can
    how what whats when where which who why much many if get work works rule rules about have has had am was
    did should would could there this that these them they their he she him his her as into so than then just want
    need happen happens someone somebody something anyone thing things myself go use using per possible allowed`),
);

/** @param {string} word */
export const isSmall = (word) => SMALL_WORDS.has(word);

/**
 * Return the ways to read a query, starting with its words as typed.
 * @param {Library} library
 * @param {string} query
 * @param {boolean} isWhole Whether all the text has arrived.
 * @returns {Reading[]}
 */
export function readingsOf(library, query, isWhole) {
  const words = wordsOf(query).slice(0, MOST_WORDS);
  const { inNames, inText, abbreviations } = library;
  /** @type {Map<string, Reading>} */
  const readings = new Map();
  /** @param {string[]} read @param {number} trust @param {(word: string, place: number) => Map<string, number>} mean */
  const add = (read, trust, mean = (word) => new Map([[stemOf(word), 1]])) => {
    if (!readings.has(read.join(" "))) readings.set(read.join(" "), { terms: termsOf(library, read, mean), trust });
  };
  add(words, 1, (word, place) => meanings(library, word, place === words.length - 1, isWhole));
  if (words.length > 1 && words.length < 4) {
    const mayBeTypo = words.some((word) => !inNames.has(word) && !inText.has(word));
    add([words.join("")], 0.99, (word) => meanings(library, word, true, false, mayBeTypo));
  }
  words.forEach((word, place) => {
    /** @param {string[]} others @param {number} count */
    const withInstead = (others, count = 1) => [...words.slice(0, place), ...others, ...words.slice(place + count)];
    const pair = word + (words[place + 1] ?? "");
    if (pair !== word && inNames.has(pair)) add(withInstead([pair], 2), 0.95);
    const longer = abbreviations.get(word) ?? (inText.has(word) ? undefined : halves(library, word));
    if (longer) add(withInstead(longer), 0.93);
  });
  for (const { start, count, synonyms } of phrasesIn(words)) {
    const isAll = words.every((word, place) => isSmall(word) || (place >= start && place < start + count));
    const named = synonyms.filter((each) => each.words.every((word) => inNames.has(word)));
    // One word stands for all its fellows, and a word's own reading has them already.
    const single = count > 1 ? named.filter((each) => each.words.length === 1).slice(0, 1) : [];
    for (const { words: others, likelihood } of [...single, ...named.filter((each) => each.words.length > 1)]) {
      if (readings.size >= MOST_READINGS) break;
      const read = [...words.slice(0, start), ...others, ...words.slice(start + count)];
      add(read, isAll ? likelihood : (1 + likelihood) / 2, (word, place) => {
        if (place < start || place >= start + others.length) return meanings(library, word, false, isWhole);
        return withSynonyms(new Map([[stemOf(word), 1]]), others.length === 1 ? synonyms : [], 1 / likelihood);
      });
    }
  }
  return [...readings.values()];
}

/**
 * @param {Map<string, number>} stems
 * @param {import("./thesaurus.js").Synonym[]} synonyms
 */
function withSynonyms(stems, synonyms, factor = 1) {
  for (const { words, likelihood } of synonyms) {
    const stem = stemOf(words[0]);
    if (words.length === 1 && !stems.has(stem)) stems.set(stem, Math.min(1, likelihood * factor));
  }
  return stems;
}

/**
 * @param {Library} library
 * @param {string[]} words
 * @param {(word: string, place: number) => Map<string, number>} mean
 * @returns {Term[]}
 */
function termsOf({ entries, inNames, inText }, words, mean) {
  const terms = words.map((word, place) => {
    const stems = mean(word, place);
    const counts = [...stems.keys()].map((stem) => inText.uses(stem).length + inNames.uses(stem).length);
    const uses = counts[0] || Math.max(0, ...counts);
    const isKnown = uses > 0 || [...stems.keys()].some((stem) => inNames.has(stem));
    const isNeeded = isKnown && (!isSmall(word) || words.every(isSmall));
    const share = isNeeded ? 2 + Math.log(1 + entries.length / (uses + 1)) : isSmall(word) ? 0.5 : 3;
    return { word, stems, isNeeded, share };
  });
  const total = terms.reduce((sum, term) => sum + term.share, 0);
  return terms.map((term) => ({ ...term, share: term.share / total }));
}

/**
 * Return the stems that a typed word may mean, each with its likelihood: its own, and those of its synonyms,
 * completions and corrections.
 * @param {Library} library
 * @param {string} word
 * @param {boolean} isLast Whether it may be half typed.
 * @param {boolean} guessFromText
 */
function meanings({ inNames, inText }, word, isLast, guessFromText, mayBeTypo = true) {
  const isName = inNames.has(word);
  const synonyms = synonymsOf([word]);
  const stems = withSynonyms(new Map([[stemOf(word), 1]]), synonyms, isName ? BESIDE_A_NAME : 1);
  /** @param {string} other @param {number} likelihood */
  const offer = (other, likelihood) => {
    const stem = stemOf(other);
    stems.set(stem, Math.max(likelihood, stems.get(stem) ?? 0));
  };
  // "100g" asks what "10g" answers.
  const unit = MEASURE.exec(word)?.[2];
  if (unit) for (const other of inNames.matching(new RegExp(`^\\d+${unit}$`))) offer(other, 0.8);
  if (word.length < SHORTEST_PREFIX) return stems;
  const isWord = isName || inText.has(word) || synonyms.length > 0;
  if ((isLast || !isWord) && !/^\d+$/.test(word)) {
    for (const longer of [...inNames.completions(word), ...inText.completions(word)]) {
      offer(longer, (isWord ? 0.4 : 0.65) + (0.25 * word.length) / longer.length);
    }
  }
  if (isName && !word.includes("y")) for (const longer of inNames.spelledOut(word)) offer(longer, 0.85);
  // A name is never a slip for another name, and a word of the text is seldom one.
  if (isName || !mayBeTypo || isSmall(word) || (word.length === 3 && (isWord || stems.size > 1))) return stems;
  const doubt = isWord ? 0.25 : stems.size > 1 ? 0.6 : 0.85;
  const guesses = isWord ? inNames.near(word, 1) : corrections(inNames, word);
  if (!guesses.length && !isWord && guessFromText) guesses.push(...corrections(inText, word));
  for (const guess of guesses) offer(guess, doubt * likeness(word, guess));
  return stems;
}

/** @param {Vocabulary} vocabulary @param {string} word */
function corrections(vocabulary, word) {
  const near = [...vocabulary.spelledOut(word), ...vocabulary.near(word, 1)];
  return near.length || word.length < 6 ? near : vocabulary.near(word, 2).filter((each) => each[0] === word[0]);
}

/**
 * Return how likely it is that `typed` is a slip for `guess`. People swap, double and drop letters more often than they
 * change them, and seldom miss the first.
 * @param {string} typed
 * @param {string} guess
 */
function likeness(typed, guess) {
  /** @param {string} word */
  const letters = (word) => [...new Set(word)].sort().join("");
  const slip = letters(typed) === letters(guess) ? 1 : guess.length > typed.length ? 0.95 : 0.85;
  return typed[0] === guess[0] ? slip : slip * 0.75;
}

/**
 * Split a word that is two of the books' words, or a word and a number, run together. Return undefined if it is not.
 * @param {Library} library
 * @param {string} word
 */
function halves({ inNames, inText }, word) {
  const numbered = /^(\D{2,})(\d+)$/.exec(word) ?? MEASURE.exec(word);
  if (numbered) return numbered.slice(1);
  for (let cut = Math.min(word.length - 2, 20); cut >= 3; cut--) {
    const pair = [word.slice(0, cut), word.slice(cut)];
    const isKnown = pair.every((half) => inNames.has(half) || (half.length > 3 && inText.has(half)));
    if (isKnown && !isSmall(pair[0])) return pair;
  }
  return undefined;
}
