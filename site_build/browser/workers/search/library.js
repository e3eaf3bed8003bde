// The library holds everything that can be found: the entries that site_build/writing/search.py wrote, indexed by their
// names and their text. lunr's own Index is not used: it cannot grow as text arrives, and knows nothing of a name being
// matched whole.

import { Vocabulary } from "./vocabulary.js";
import { unjoined, wordsOf } from "./words.js";

/**
 * @typedef {object} Chapter
 * @property {string} book
 * @property {string} url
 * @property {string} title
 * @property {string} folder The title of the section of the book that it is in, if any.
 * @property {Set<string>} stems Of its title and folder.
 * @property {Entry[]} entries
 *
 * @typedef {object} Entry A heading or a calculator.
 * @property {number} id
 * @property {Chapter} chapter
 * @property {string} anchor
 * @property {number} level 0 for a calculator.
 * @property {string} title
 * @property {string} text
 *
 * @typedef {"title" | "part" | "term" | "alias" | "label"} Kind
 *
 * @typedef {object} Name One way to write a name, and all that bear it.
 * @property {string[]} words
 * @property {string[]} stems
 * @property {{ entry: Entry, kind: Kind, written: string }[]} bearers
 *
 * @typedef {[anchor: string, level: number, title: string, terms: string[], aliases: string[], labels: string[]]} Listed
 * @typedef {[url: string, title: string, folder: string, entries: Listed[]]} ListedPage
 */

/** A use in the text is one number: the entry's id times this, plus how often the entry has the word. */
export const COUNTS = 16;
/** This stands for a book's id, for the pages that are in none. site_build/writing/search.py has it too. */
export const OUTSIDE = "_site";
const MOST_JOINED_WORDS = 3;

export class Library {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Name[]} */
  names = [];
  /** The uses in this vocabulary are indexes into `names`. */
  inNames = new Vocabulary();
  inText = new Vocabulary();
  /**
   * This gives what an author's abbreviations stand for: "pl" is "power level".
   * @type {Map<string, string[]>}
   */
  abbreviations = new Map();
  /**
   * This gives the stems that name each book.
   * @type {Map<string, Set<string>>}
   */
  books = new Map();
  /** @type {Map<string, Chapter>} */
  #chapters = new Map();
  /** @type {Map<string, Name[]>} */
  #written = new Map();
  /** @type {Map<string, Name>} */
  #byWords = new Map();
  #adding = "";

  /** @param {string} book @param {string} title @param {ListedPage[]} pages */
  addNames(book, title, pages) {
    this.#adding = book;
    this.books.set(book, this.#stems(`${book} ${title}`));
    for (const [url, title, folder, listed] of pages) {
      /** @type {Chapter} */
      const chapter = { book, url, title, folder, stems: this.#stems(`${title} ${folder}`), entries: [] };
      this.#chapters.set(url, chapter);
      for (const each of listed) this.#addEntry(chapter, each);
    }
  }

  /** @param {string} url @param {Record<string, string>} texts By anchor. */
  addText(url, texts) {
    for (const entry of this.#chapters.get(url)?.entries ?? []) {
      if (entry.text || !Object.hasOwn(texts, entry.anchor)) continue;
      entry.text = texts[entry.anchor];
      const first = entry.id * COUNTS;
      for (const word of wordsOf(entry.text)) {
        const root = this.inText.add(word);
        const { uses } = root;
        root.isInRules ||= entry.chapter.book !== OUTSIDE;
        const count = uses.length ? uses[uses.length - 1] - first : 0;
        if (count < 1 || count >= COUNTS) uses.push(first + 1);
        else if (count < COUNTS - 1) uses[uses.length - 1] += 1;
      }
    }
  }

  /** @param {string} text */
  #stems(text) {
    return new Set(this.#roots(wordsOf(text)).map((root) => root.stem));
  }

  /** @param {string[]} words */
  #roots(words) {
    const roots = words.map((word) => this.inNames.add(word));
    for (const root of roots) root.isInRules ||= this.#adding !== OUTSIDE;
    return roots;
  }

  /** @param {Chapter} chapter @param {Listed} listed */
  #addEntry(chapter, [anchor, level, title, terms, aliases, labels]) {
    const entry = { id: this.entries.length, chapter, anchor, level, title, text: "" };
    this.entries.push(entry);
    chapter.entries.push(entry);
    // Front matter can give a page a title that its heading lacks.
    const titles = level === 1 && chapter.entries.length === 1 ? [...new Set([title, chapter.title])] : [title];
    // "Vision and Light" names two things.
    const parts = title.split(/,? and |, |\//).filter((part) => part !== title);
    const kinds = { title: titles, part: parts, term: terms, alias: aliases, label: labels };
    for (const [kind, names] of Object.entries(kinds)) {
      for (const written of names) {
        for (const name of this.#forms(written))
          name.bearers.push({ entry, kind: /** @type {Kind} */ (kind), written });
      }
    }
    if (!terms.length && !aliases.length) return;
    const spelt = [title, ...terms, ...aliases].map(wordsOf);
    for (const words of spelt.filter((each) => each.length > 1)) {
      const initials = words.map((word) => word[0]).join("");
      const isListed = spelt.some((each) => each.join(" ") === initials);
      if (isListed && !this.abbreviations.has(initials)) this.abbreviations.set(initials, words);
    }
  }

  /**
   * Index and return the forms of a name: as written, run together, taken apart, and without a remark in brackets or
   * after a colon.
   * @param {string} written
   */
  #forms(written) {
    let forms = this.#written.get(written);
    if (forms) return forms;
    const words = wordsOf(written);
    const ways = [words];
    if (words.length > 1 && words.length <= MOST_JOINED_WORDS) ways.push([words.join("")]);
    const other = unjoined(written.replace(/ \(.*\)$|: .*/, ""));
    if (other !== written) ways.push(wordsOf(other));
    forms = ways.map((each) => {
      const roots = this.#roots(each);
      const known = this.#byWords.get(each.join(" "));
      if (known) return known;
      for (const root of new Set(roots)) root.uses.push(this.names.length);
      const name = { words: each, stems: roots.map((root) => root.stem), bearers: [] };
      this.names.push(name);
      this.#byWords.set(each.join(" "), name);
      return name;
    });
    this.#written.set(written, forms);
    return forms;
  }
}
