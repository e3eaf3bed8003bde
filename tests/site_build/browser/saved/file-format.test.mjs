import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { FightState } from "../../../../site_build/browser/fights/fight-state.js";
import { asFile, parseFile } from "../../../../site_build/browser/saved/file-format.js";
import { migrated } from "../../../../site_build/browser/saved/migration.js";

const fixture = (version) => readFileSync(new URL(`../../../browser/format-${version}.json`, import.meta.url), "utf8");
const parsed = (content) => parseFile(JSON.stringify(asFile(content)));
const ash = { id: "ash", sheet: "keep.hero", inputs: {} };
const entry = (more) => ({ fights: { keep: [{ id: "a", at: 1, ...more }] } });

test("every format up to the newest has a fixture, which is read whole", () => {
  for (let version = 1; version <= asFile({}).version; version++) {
    const { isWhole, ...read } = parseFile(fixture(version));
    assert.deepEqual(asFile(read), JSON.parse(fixture(version)));
    assert.ok(isWhole);
  }
});

test("format 1's fight is its book's first, with each counter's first value as its full one", () => {
  const { fighters, title } = new FightState(parseFile(fixture(1)).fights.dbzx);
  const [silver] = fighters.values();
  const { now, full } = silver.counters.get("hits");
  assert.deepEqual([title, now, full], ["", 55, 130]);
});

test("null stands for what is absent, and a number for its text", () => {
  const { characters, fights, rulings } = parsed({
    characters: [{ ...ash, inputs: { might: 7 }, rulings: null, losses: null, portrait: null }],
    rulings: null,
    ...entry({ changes: null, details: null }),
  });
  assert.deepEqual(characters, [{ ...ash, inputs: { might: "7" }, portrait: null }]);
  assert.deepEqual([fights.keep, rulings], [[{ id: "a", at: 1 }], null]);
});

test("a record of the wrong shape is refused by name", () => {
  for (const [content, cause] of [
    [{ characters: [ash, ash] }, /number 2 is wrong: it has the “id” of an earlier one/],
    [{ characters: [{ ...ash, losses: { hp: "5" } }] }, /“losses” is not an object of numbers/],
    [{ characters: [{ ...ash, rulings: [] }] }, /no “rulings” object/],
    [{ fights: { "keep:a": [] } }, /is not a book's id/],
    [entry({ details: [1] }), /“details” are not all text/],
    [entry({ carried: [{ character: "ash" }] }), /“from” is not an object/],
    [entry({ settled: [{ character: "ash" }] }), /“settled” has no “fighter”/],
    [entry({ redoes: "b" }), /“redoes” are not a list/],
    [{ characters: [{ ...ash, edits: { might: { a: "1" } } }] }, /“edits” is not an object of numbers/],
    [entry({ changes: [{ title: 3 }] }), /“title” is not a string/],
    [{ ...entry({}), version: 4 }, /format 4, from a newer Tableside/],
  ]) {
    assert.throws(() => parsed(content), cause);
  }
});

test("with any one value spoilt, a file is refused in our own words, or its fights can be replayed", () => {
  const paths = (value, path = []) =>
    typeof value === "object"
      ? Object.keys(value).flatMap((key) => [[...path, key], ...paths(value[key], [...path, key])])
      : [];
  const places = [2, 3].flatMap((version) => paths(JSON.parse(fixture(version))).map((path) => [version, path]));
  for (const [version, path] of places) {
    for (const spoilt of [null, [], {}, [null], "", 0, true]) {
      const file = JSON.parse(fixture(version));
      path.slice(0, -1).reduce((inside, key) => inside[key], file)[path.at(-1)] = spoilt;
      try {
        const { characters, fights } = parseFile(JSON.stringify(file));
        for (const entries of Object.values(migrated(characters, fights).fights)) new FightState(entries);
      } catch (error) {
        assert.doesNotMatch(
          `${error.name}: ${error.message}`,
          /TypeError|Cannot|not iterable|not a function/,
          `${path}`,
        );
      }
    }
  }
});
