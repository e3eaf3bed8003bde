import assert from "node:assert/strict";
import { test } from "node:test";
import { comparison, sortKey } from "../../../../site_build/browser/text/sorting.js";

// Each cell is its key from the build, and its text.
const AMOUNTS = [
  ["2", "d4"],
  ["10", "3"],
];
const BLANK = ["-", "n/a"];
const words = (...texts) => texts.map((text) => ["", text]);
const sorted = (cells, lang, direction) =>
  cells.toSorted((a, b) => comparison(lang, direction)(sortKey(...a), sortKey(...b)));

for (const [lang, order] of [
  ["de", words("Äxte", "Bier", "Zelt")],
  ["sv", words("Bier", "Zelt", "Äxte")],
  ["en", [...words("Mach 2", "Mach 10"), [" Mach 1000", "Mach 1,000"]]],
]) {
  test(`${lang} puts amounts first, then ${order.map(([, text]) => text).join(" < ")}, and blanks last`, () => {
    const rising = [...AMOUNTS, ...order, BLANK];
    assert.deepEqual(sorted(rising.toReversed(), lang, 1), rising);
    assert.deepEqual(sorted(rising, lang, -1), [...AMOUNTS.toReversed(), ...order.toReversed(), BLANK]);
  });
}
