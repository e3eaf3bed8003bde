import "../device.mjs";
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { everyFight, FightLog, fightOf, play } from "../../../../site_build/browser/fights/fight-log.js";
import { enter } from "../../../../site_build/browser/fights/joining.js";
import { finishTyping, recordTyping } from "../../../../site_build/browser/fights/typing.js";
import { erase, keys, write } from "../../../../site_build/browser/saved/records.js";

const log = fightOf("keep");
const hp = (fighter, change) => ({ fighter, counter: "hp", ...change });
const now = (id, of = log) => of.fighters.get(id)?.counters.get("hp").now;
const join = (name, to) => log.record("joins", [{ fighter: name, join: "", set: { name } }, hp(name, { to })]);
const add = (name, to, source = "") => enter(log, [{ source, inputs: { name }, counters: { hp: to } }])[0];

beforeEach(() => erase([...keys(""), "none", "other"]));

test("several changes and their dice are one line, which one Undo takes back", () => {
  join("Ash", 30);
  join("Rat", 4);
  const held = { fighter: "Rat", set: { held_by: "Ash" } };
  const entry = log.record("Ash grabs", [hp("Ash", { by: -1 }), hp("Rat", { by: -3 }), held], { details: ["4 5 6"] });
  assert.equal(log.told(entry), "Ash grabs (Ash: HP 30 → 29; Rat: HP 4 → 1)");
  assert.deepEqual(new FightLog("keep").last.details, ["4 5 6"]);
  log.undo(log.last);
  assert.deepEqual([now("Ash"), now("Rat"), log.fighters.get("Rat").inputs], [30, 4, { name: "Rat" }]);
  log.redo();
  assert.deepEqual([now("Ash"), now("Rat"), log.fighters.get("Rat").inputs.held_by], [29, 1, "Ash"]);
});

test("a counter keeps its first value as its full one, unless a change gives another", () => {
  join("Ash", 30);
  const count = () => ["now", "full", "isTouched"].map((key) => log.fighters.get("Ash").counters.get("hp")[key]);
  log.count("Ash", "hp", { to: 3, full: 3 });
  assert.deepEqual(count(), [3, 3, false]);
  log.count("Ash", "hp", { to: 1 });
  assert.deepEqual(count(), [1, 3, true]);
});

test("after any run of steps, the log that followed them equals one read afresh", () => {
  let seed = 7;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const anyone = () => log.lineUp[below(log.lineUp.length || 1)];
  const steps = [
    () => add(`F${below(1000)}`, 10, ["", "ash"][below(2)]),
    () => anyone() && log.count(anyone(), "hp", { by: below(9) - 6 }),
    () => anyone() && log.record("leaves", [{ fighter: anyone(), leave: true }]),
    () => log.record("named", [{ title: `T${below(9)}` }]),
    () => log.last && log.undo(log.last),
    () => log.redo(),
    () => below(4) || log.end(),
  ];
  for (let step = 0; step < 400; step++) {
    steps[below(steps.length)]();
    const [{ state }, { state: afresh }] = [log, new FightLog(log.key)];
    for (const key of ["fighters", "round", "title", "endings"]) assert.deepEqual(state[key], afresh[key], `${step}`);
  }
});

test("each ended fight is kept, and the next one begins under the same name", () => {
  log.record("named", [{ title: "Ambush" }]);
  for (const name of ["Ash", "Rat", "Bat"]) {
    add(name, 5);
    log.end();
  }
  const kept = everyFight("keep").map(({ state }) => [state.title, state.isOver, state.fighters.size]);
  assert.deepEqual(kept, Array(3).fill(["Ambush", true, 1]));
  log.undo(log.last);
  assert.deepEqual([log.lineUp.map((id) => log.nameOf(id)), log.state.title], [["Bat"], "Ambush"]);
});

test("a long note is a few entries, and one step for Undo and Redo", () => {
  join("Ash", 30);
  for (let length = 1; length <= 500; length++) {
    recordTyping(log, "note", "noted", { fighter: "Ash", set: { note: "x".repeat(length) } });
  }
  finishTyping();
  const note = () => log.fighters.get("Ash").inputs.note?.length;
  assert.deepEqual([log.entries.length, note()], [3, 500]);
  log.undo(log.last);
  assert.equal(note(), undefined);
  log.redo();
  assert.equal(note(), 500);
});

test("a book's fights are apart, and the one in play is followed", () => {
  join("Ash", 30);
  play("keep.gate");
  join("Rat", 4);
  log.undo(log.last);
  assert.equal(log.last, undefined);
  play("keep");
  assert.deepEqual([now("Ash"), everyFight("keep").map(({ key }) => key)], [30, ["keep", "keep.gate"]]);
  write("playing:keep", "another.book");
  assert.equal(log.key, "keep");
});

test("a damaged entry spares the rest", () => {
  join("Ash", 30);
  write("fight:keep:bad", { id: "bad", at: 1, changes: [hp("Ash", { by: "ten" })] });
  assert.deepEqual([now("Ash"), log.damaged], [30, ["fight:keep:bad"]]);
});
