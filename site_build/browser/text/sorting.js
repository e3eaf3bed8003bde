// This module orders a table's rows by the keys that the build wrote (see site_build/pages/tables/sort_keys.py).

/**
 * An amount has its rank in the column, and words have none.
 * @typedef {{isBlank: boolean, rank: number | null, words: string}} SortKey
 */

/**
 * @param {string} written is the cell's part of its row's `data-sort`
 * @param {string} text is the cell's own text
 * @returns {SortKey}
 */
export function sortKey(written, text) {
  const isRank = written !== "" && written !== "-" && !written.startsWith(" ");
  return { isBlank: written === "-", rank: isRank ? Number(written) : null, words: (written || text).trim() };
}

/**
 * Returns a comparison that puts amounts first, then words in the order of this language, and blanks last.
 * @param {string} lang
 * @param {number} direction is 1 or -1
 * @returns {(a: SortKey, b: SortKey) => number}
 */
export function comparison(lang, direction) {
  const collator = new Intl.Collator(lang || undefined, { numeric: true, sensitivity: "base" });
  return (a, b) => {
    if (a.isBlank && b.isBlank) return 0;
    if (a.isBlank || b.isBlank) return a.isBlank ? 1 : -1;
    if (a.rank !== null && b.rank !== null) return direction * (a.rank - b.rank);
    if (a.rank !== null || b.rank !== null) return a.rank === null ? 1 : -1;
    return direction * collator.compare(a.words, b.words);
  };
}
