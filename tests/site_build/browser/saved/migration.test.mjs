// What formats 1 and 2 stored or exported opens whole, and can still be merged.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { newDevice, purchases, swap } from "./devices.mjs";

const both = [await newDevice(), await newDevice()];
const [phone, laptop] = both;
beforeEach(() => both.map((device) => device.reset()));

const rin = { id: "rin", sheet: "keep.hero", changed: 1, inputs: { name: "Rin", might: "12" } };
const entry = (at, text, changes, more) => ({ id: `e${at}`, at, text, changes, ...more });
const joins = (at, fighter, to = 120) =>
  entry(at, "Rin joins", [
    { fighter, join: "rin", set: { name: "Rin" } },
    { fighter, counter: "hp", to, full: 120 },
  ]);
const hit = (at, fighter, amount) => entry(at, `Rin: HP −${amount}`, [{ fighter, counter: "hp", by: -amount }]);
const ends = (at) => entry(at, "The fight ends", [{ end: true }, { title: "Ambush" }]);
const carries = (at, to) => entry(at, "Carried", [], { carried: [{ character: "rin", from: {}, to: { hp: to } }] });
const FIRST = [entry(1, "Named", [{ title: "Ambush" }]), joins(2, "a"), hit(3, "a", 30)];
const EARLY = { characters: [rin], fights: { keep: FIRST } };
const LATE = {
  characters: [{ ...rin, losses: { hp: 30 } }],
  fights: { keep: [...FIRST, ends(5), carries(6, 30), joins(7, "b", 90), hit(8, "b", 5)] },
};

const summary = (device) => {
  const figures = ({ state }) => [...state.fighters.values()].map(({ counters }) => counters.get("hp").now);
  return device.fights.map((log) => `${log.state.title} ${figures(log)}${log.state.isOver ? " ended" : ""}`).sort();
};

test("a log of two fights becomes two, from storage as from a file, and its loss is not offered again", async () => {
  await phone.upgradeFrom(LATE).catchUp();
  await laptop.import(LATE);
  for (const device of both) {
    assert.deepEqual(summary(device), ["Ambush 85", "Ambush 90 ended"]);
    assert.deepEqual([device.hp(), device.character().losses, device.offers], ["85 of 120", { hp: 30 }, []]);
  }
  assert.deepEqual(JSON.parse(phone.export()).characters, JSON.parse(laptop.export()).characters);
  const stored = { ...phone.storage };
  await phone.import(LATE);
  await phone.import(laptop.export());
  assert.deepEqual({ ...phone.storage }, stored);
});

test("two devices migrate their own copies of one fight, play on, and merge", async () => {
  phone.upgradeFrom(EARLY).lose(1);
  laptop.upgradeFrom({ ...EARLY, fights: { "keep.imported": [...FIRST, hit(4, "a", 10)] } });
  laptop.site.play("keep.imported");
  laptop.lose(2);
  laptop.buy("Fighting");
  await swap(phone, laptop);
  for (const device of both) {
    assert.deepEqual([summary(device), device.characters.map(purchases)], [["Ambush 77"], [["Fighting"]]]);
  }
});

test("a loss that one device carried before migrating, and the other after, counts once", async () => {
  phone.upgradeFrom(LATE);
  laptop.upgradeFrom(EARLY).lose(4);
  laptop.log.end();
  laptop.carry();
  await swap(phone, laptop);
  for (const device of both) {
    assert.deepEqual(summary(device), ["Ambush 85", "Ambush 86 ended"]);
    assert.deepEqual([device.characters.length, device.character().losses, device.offers], [1, { hp: 34 }, []]);
  }
});

test("an old fight's following of a sheet does not swallow another device's hit", async () => {
  const follows = entry(4, "As on the sheet: Rin", [{ fighter: "a", counter: "hp", to: 100, full: 120 }]);
  const characters = [{ ...rin, losses: { hp: 20 } }];
  phone.upgradeFrom({ characters, fights: { keep: [...FIRST.slice(0, 2), follows] } });
  assert.equal(phone.hp(), "100 of 120");
  await phone.import({ characters, fights: { keep: FIRST } });
  assert.equal(phone.hp(), "70 of 120");
});

test("a character who had recovered stays so", async () => {
  await phone.upgradeFrom({ ...LATE, characters: [rin] }).import(LATE);
  assert.deepEqual([phone.characters.length, phone.character().losses, phone.offers], [1, undefined, []]);
});

test("purchases made apart before migrating are both kept, and the fight uses the later sheet", async () => {
  const buying = (changed, trait) => ({ ...rin, changed, inputs: { ...rin.inputs, "bought.0.trait": trait } });
  phone.upgradeFrom({ ...EARLY, characters: [buying(2, "Body")] });
  await phone.import({ characters: [buying(3, "Fighting")], fights: { keep: [...FIRST, hit(4, "a", 40)] } });
  assert.deepEqual([phone.hp(), phone.characters.map(purchases)], ["50 of 120", [["Fighting"], ["Body"]]]);
});

test("an old backup does not reverse a hit whose Undo was erased by Redo, unless asked to", async () => {
  const backup = { ...EARLY, fights: { keep: [...FIRST, { id: "e4", at: 4, undoes: "e3" }] } };
  const report = await phone.upgradeFrom(EARLY).import(backup);
  assert.match(report.words, /already here\. Undone in the file, but still counted here.*“Rin: HP −30”/);
  await phone.import(backup);
  assert.equal(phone.hp(), "90 of 120");
  report.press("Undo here too");
  assert.equal(phone.hp(), "120 of 120");
});

test("an old backup brings back a fight that was dropped when the next one ended", async () => {
  const renamed = { ...ends(5), changes: [{ title: "Ambush" }] };
  phone.upgradeFrom({ characters: [rin], fights: { keep: [renamed, joins(7, "b"), ends(9)] } });
  await phone.import({ characters: [rin], fights: { keep: [...FIRST, ends(5)] } });
  assert.deepEqual(summary(phone), ["Ambush 120 ended", "Ambush 90 ended"]);
});

test("two versions of a fight that were kept side by side stay apart", async () => {
  const versions = { ...EARLY, fights: { keep: [...FIRST, hit(4, "a", 1)], "keep.b": [...FIRST, hit(5, "a", 2)] } };
  phone.upgradeFrom(versions);
  laptop.upgradeFrom({ ...EARLY, fights: { keep: versions.fights["keep.b"] } }).lose(10);
  await swap(phone, laptop);
  for (const device of both) assert.deepEqual(summary(device), ["Ambush 78", "Ambush 89"]);
});

test("an old fighter follows their sheet, unless that would roll its dice again", async () => {
  await phone.upgradeFrom({ ...EARLY, characters: [{ ...rin, inputs: { name: "Rin", might: "13" } }] }).catchUp();
  await laptop.upgradeFrom({ ...EARLY, characters: [{ ...rin, inputs: { might: "13", rolls: "true" } }] }).catchUp();
  assert.deepEqual([phone.hp(), laptop.hp()], ["100 of 130", "90 of 120"]);
});

test("an old copy keeps what was typed for its original, and follows the sheet in the rest", async () => {
  const typed = entry(4, "Typed", [{ fighter: "a", set: { speed: "9" } }]);
  const copy = joins(5, "b");
  copy.changes[0].set = { name: "Rin 2", speed: "9" };
  const characters = [{ ...rin, inputs: { name: "Rin", might: "13", speed: "2" } }];
  await phone.upgradeFrom({ characters, fights: { keep: [...FIRST, typed, copy] } }).catchUp();
  assert.deepEqual(summary(phone), ["Ambush 100,130"]);
  assert.deepEqual(phone.log.fighters.get("b").inputs, { name: "Rin 2", speed: "9" });
});

test("a migration that runs out of room at any point loses nothing, and is finished on the next visit", () => {
  const whole = { ...phone.upgradeFrom(LATE).storage };
  for (let room = 0; room < 9; room++) {
    const { storage, site } = laptop.reset();
    let left = LATE.fights.keep.length + 1 + room;
    const setItem = (key, text) => {
      if (left-- <= 0) throw Object.assign(new Error("full"), { name: "QuotaExceededError" });
      storage[key] = text;
    };
    Object.defineProperty(storage, "setItem", { value: setItem });
    assert.deepEqual(summary(laptop.upgradeFrom(LATE)), ["Ambush 85", "Ambush 90 ended"]);
    const onDisk = { ...storage };
    left = Number.POSITIVE_INFINITY;
    site.erase([]);
    Object.assign(phone.reset().storage, onDisk);
    phone.upgradeFrom({});
    assert.deepEqual({ ...phone.storage }, whole, `room for ${room}`);
  }
});

test("a hit is not taken for an old entry because of its fighter's name", () => {
  const named = entry(3, "As on the sheet: HP −30", [{ fighter: "a", counter: "hp", by: -30 }]);
  phone.upgradeFrom({ characters: [rin], fights: { keep: [joins(2, "a"), named] } });
  assert.equal(phone.hp(), "90 of 120");
});
