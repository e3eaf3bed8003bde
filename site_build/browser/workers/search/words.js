// These functions turn text into words, and say which words count as the same. No word is ever dropped.

const WORD = /[\p{L}\p{N}]+/gu;
/** @type {Record<string, string>} */
const LIGATURES = { æ: "ae", œ: "oe", ß: "ss", ø: "o", ð: "d", þ: "th", ł: "l" };
/**
 * These turn British spellings into American, and “dwarves” into “dwarf”. Books and queries both pass through them, so
 * overreach is harmless.
 * @type {[RegExp, string][]}
 */
const SPELLINGS = [
  [/(?<=...)our/, "or"],
  [/(?<=...[iy])s(?=(e[drs]?|ing|ations?)$)/, "z"],
  [/(?<=..[bt])re(?=s?$)/, "er"],
  [/(?<=[ef]fen|licen|preten)c/, "s"],
  [/oeuvre?/, "euver"],
  [/^grey/, "gray"],
  [/(?<=^(?:el|wol|werewol|dwar|thie|hal|shel|lea|hoo))ves$/, "f"],
];

/**
 * Return the words of a text in lower case, without accents or apostrophes. Scripts that have no spaces are read a
 * character at a time.
 * @param {string} text
 * @returns {string[]}
 */
export function wordsOf(text) {
  const folded = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|\u00ad|['’ʼ]|(?<=\d),(?=\d{3})/gu, "")
    .replace(/[æœßøðþł\u3040-\u30ff\u4e00-\u9fff]/g, (letter) => LIGATURES[letter] ?? ` ${letter} `);
  return folded.match(WORD) ?? [];
}

/**
 * Return the stem that a word shares with its plural, its other endings and its other spelling.
 * @param {string} word
 */
export function stemOf(word) {
  if (word.length < 3 || word.length > 40) return word;
  const american = SPELLINGS.reduce((spelt, [british, other]) => spelt.replace(british, other), word);
  const stem = lunr.stemmer(new lunr.Token(american)).toString();
  // "Ape" must not become the two-letter term AP, though "APs" does.
  if (stem.length < 3) return word === `${stem}s` ? stem : `${stem}e`;
  return stem.length > 4 ? stem.replace(/ll$/, "l") : stem;
}

/**
 * Put spaces into a name that is run together, so that "FluxSaber" becomes "Flux Saber".
 * @param {string} name
 */
export const unjoined = (name) => name.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu}{2})(?=\p{Lu}\p{Ll}{2})/gu, " ");
