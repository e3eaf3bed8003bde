// A vocabulary holds the words of the names, or of the text, and where each is used.

import { stemOf } from "./words.js";

/** @typedef {{ stem: string, uses: number[], isInRules?: boolean }} Root What the forms of one word share. */

const MOST_COMPLETIONS = 60;
const LETTERS = /^\p{L}{3,24}$/u;

export class Vocabulary {
  /** @type {Map<string, Root>} */
  #byWord = new Map();
  /** @type {Map<string, Root>} */
  #byStem = new Map();
  /**
   * The automaton is built at the first typo.
   * @type {lunr.TokenSet | undefined}
   */
  #automaton;

  /** @param {string} word */
  add(word) {
    let root = this.#byWord.get(word);
    if (root) return root;
    const stem = stemOf(word);
    root = this.#byStem.get(stem) ?? { stem, uses: [] };
    this.#byStem.set(stem, root);
    this.#byWord.set(word, root);
    this.#automaton = undefined;
    return root;
  }

  /** @param {string} stem */
  uses(stem) {
    return this.#byStem.get(stem)?.uses ?? [];
  }

  /**
   * Return whether a book has this word in any of its forms. Other pages do not count, as a manual may quote slips.
   * @param {string} word
   */
  has(word) {
    return Boolean(this.#byStem.get(stemOf(word))?.isInRules);
  }

  /**
   * Return the shortest words that begin with `start`.
   * @param {string} start
   */
  completions(start) {
    const found = [];
    for (const word of this.#byWord.keys()) if (word.startsWith(start)) found.push(word);
    return found.sort((one, other) => one.length - other.length).slice(0, MOST_COMPLETIONS);
  }

  /**
   * Return the words that are within so many letters added, dropped, changed or swapped.
   * @param {string} word
   * @param {number} edits
   */
  near(word, edits) {
    if (!LETTERS.test(word)) return [];
    // Only words of letters count: a near number is another number, and lunr's automaton confuses words that have
    // digits.
    this.#automaton ??= lunr.TokenSet.fromArray([...this.#byWord.keys()].filter((each) => LETTERS.test(each)).sort());
    return this.#automaton.intersect(lunr.TokenSet.fromFuzzyString(word, edits)).toArray();
  }

  /**
   * Return the words that these are the consonants of, as "dmg" is of "damage".
   * @param {string} consonants
   */
  spelledOut(consonants) {
    if (!/^[a-z][^aeiou\d]{2,5}$/.test(consonants)) return [];
    return this.matching(new RegExp(`^${[...consonants].map((letter) => `${letter}{1,2}[aeiou]*`).join("")}$`));
  }

  /** @param {RegExp} pattern */
  matching(pattern) {
    return [...this.#byWord.keys()].filter((word) => pattern.test(word));
  }
}
