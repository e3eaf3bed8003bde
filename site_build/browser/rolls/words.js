// This module handles the words in a roll, such as the «Strength» of 1d8 + «Strength». It finds them, draws a box in
// which the reader types each one's number, and remembers that number for the book.

import { bookOf, element } from "../core/page.js";
import { device } from "../core/storage.js";

/** @param {string} dice */
export const wordsIn = (dice) => [...new Set([...dice.matchAll(/«(.+?)»/g)].map(([, word]) => word))];

/** @param {string} dice */
export const plainly = (dice) => dice.replace(/[«»]/g, "");

/** Put notation that few players know into words. @param {string} dice */
export const spoken = (dice) =>
  plainly(dice).replace(/^(2d\d+)k([hl])1$/, (_, two, end) => `${two}, keep ${end === "h" ? "higher" : "lower"}`);

/**
 * Return the book that a node is in. A preview or a pin may be from another book than the page.
 * @param {Element} node
 */
export const bookAt = (node) => node.closest("[data-book]")?.getAttribute("data-book") ?? bookOf(document);

/** Return the key for a word's number, which holds throughout its book. @param {string} book @param {string} word */
const keyOf = (book, word) => `word:${book}:${word.toLowerCase()}`;

/** @param {string} book @param {string} word */
export const numberFor = (book, word) => device.get(keyOf(book, word), "");

/** @param {string} book @param {string} word @param {string} typed */
export const keepNumber = (book, word, typed) => device.set(keyOf(book, word), typed);

/**
 * Make a labelled box. It has a text keyboard, since an iPhone's keypad has no minus.
 * @param {string} label
 * @param {string} value
 * @param {(typed: string) => void} changed
 */
export function box(label, value, changed) {
  const typing = { type: "text", autocomplete: "off", autocapitalize: "off", enterkeyhint: "go", maxlength: "200" };
  const input = element("input", { ...typing, name: label, value });
  input.addEventListener("input", () => changed(input.value));
  return element("label", {}, element("span", {}, label), input);
}
