// This module turns a match into the hit that the reader sees, with a snippet and the words that matched marked.

import { stemOf, wordsOf } from "./words.js";

const LENGTH = 150;
const LEAD_IN = 30;
const MOST_LINES = 2000;
const WRITTEN_WORD = /([\p{L}\p{N}\p{M}]+(?:['’][\p{L}]+)?)/u;

/**
 * @param {import("./query.js").Reading[]} readings
 * @returns {(match: import("./scoring.js").Match) => import("./messages.js").Hit}
 */
export function describer(readings) {
  const terms = readings.flatMap((reading) => reading.terms).filter((term) => term.isNeeded);
  /** @type {Map<string, number>} */
  const known = new Map();

  /**
   * Return how much of the query a word of the book accounts for.
   * @param {string} written
   */
  function worth(written) {
    let value = known.get(written);
    if (value === undefined) {
      const stem = stemOf(wordsOf(written).join(""));
      value = Math.max(0, ...terms.map(({ stems, share }) => (stems.get(stem) ?? 0) * share));
      known.set(written, value);
    }
    return value;
  }

  /**
   * Split text into pieces that are plain and marked by turns.
   * @param {string} text
   */
  function marked(text) {
    const pieces = [""];
    text.split(WRITTEN_WORD).forEach((piece, place) => {
      if (place % 2 && worth(piece)) pieces.push(piece, "");
      else pieces[pieces.length - 1] += piece;
    });
    return pieces;
  }

  /**
   * Return the line with most of the query in it, from just before its first match.
   * @param {string[]} lines
   */
  function excerpt(lines) {
    let best = { pieces: [lines[0] ?? ""], value: 0 };
    for (const line of lines) {
      const pieces = marked(line);
      const found = new Set(pieces.filter((_, place) => place % 2).map((word) => word.toLowerCase()));
      const value = [...found].reduce((sum, word) => sum + worth(word), 0);
      if (value > best.value) best = { pieces, value };
      if (value > 0.99) break;
    }
    const [before, ...rest] = best.pieces;
    const isFar = rest.length && before.length > 2 * LEAD_IN;
    return (isFar ? `…${before.slice(-LEAD_IN).replace(/^\S* /, "")}` : before) + rest.join("");
  }

  return ({ entry, name, isPartial }) => {
    const { chapter, anchor, level, title, text } = entry;
    // A heading straight above another has no text of its own.
    const below = () => chapter.entries.find((next) => next.id > entry.id && next.level > level && next.text)?.text;
    const lines = readable(text || (level && below()) || "");
    const row = name?.kind === "label" && lines.find((line) => line.split(" · ", 2).some(has(name.written)));
    const snippet = row || (name && name.kind !== "label" && !isPartial ? lines.slice(0, 4).join(" ") : excerpt(lines));
    const isUnseen = (name?.kind === "term" || name?.kind === "alias") && marked(title).length === 1;
    return {
      url: `${chapter.url}#${encodeURIComponent(anchor)}`,
      book: chapter.book,
      chapter: chapter.title === title ? chapter.folder : chapter.title,
      isCalculator: !level,
      title: marked(title),
      alias: isUnseen ? name.written : "",
      snippet: marked(shortened(snippet || (name?.kind === "label" ? name.written : ""))),
    };
  };
}

/**
 * Return an entry's lines, with each cell after a row's first named by its column.
 * @param {string} text
 */
function readable(text) {
  /** @type {string[]} */
  let columns = [];
  return text.split("\n", MOST_LINES).flatMap((line) => {
    const cells = line.split("\t");
    if (line.startsWith("\v")) {
      columns = cells;
      return [];
    }
    const named = cells.map((cell, place) => (cell && place && columns[place] ? `${columns[place]}: ${cell}` : cell));
    return named.filter(Boolean).join(" · ");
  });
}

/** @param {string} label */
const has = (label) => (/** @type {string} */ cell) => cell.startsWith(label) || cell.endsWith(`: ${label}`);

/** @param {string} text */
const shortened = (text) => (text.length > LENGTH ? `${text.slice(0, LENGTH).replace(/ \S*$/, "")}…` : text);
