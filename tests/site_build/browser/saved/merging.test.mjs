// These are particular stories of two devices. Each is told with the second clock a day ahead, and a day behind.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newDevice, purchases, swap } from "./devices.mjs";

const both = [await newDevice(), await newDevice()];
const [phone, laptop] = both;

/** Each story starts with Rin unhurt in one fight, on both devices. */
function story(name, tell) {
  for (const hours of [24, -24]) {
    test(`${name}, with the laptop's clock ${hours} hours out`, async () => {
      phone.reset().edit({ name: "Rin", might: "12" });
      await phone.join();
      await laptop.reset(hours).import(phone.export());
      await tell();
    });
  }
}

function onBoth(look, expected) {
  for (const device of both) assert.deepEqual(look(device), expected);
}

const hp = (device) => device.hp();
const losses = (device) => device.character().losses?.hp ?? 0;

function endAndCarry(device) {
  device.log.end();
  device.carry();
}

story("play and a purchase come back from the other device", async () => {
  laptop.lose(70);
  laptop.buy("Fighting");
  const [here, there] = await swap(phone, laptop);
  onBoth((device) => [device.hp(), device.characters.map(purchases)], ["50 of 120", [["Fighting"]]]);
  assert.match(here.words, /Brought up to date: Rin in bought\..*fight up to date\. Now Rin has 50 of 120 HP/);
  assert.match(there.words, /Yours are newer, and stay as they are: Rin\. The Keep fight is already here\.$/);
  there.press("Keep the file's too");
  assert.deepEqual(laptop.characters.map(purchases), [["Fighting"], []]);
});

story("a backup does not reverse a hit that was redone", async () => {
  phone.lose(40);
  phone.undo();
  const backup = phone.export();
  phone.log.redo();
  assert.match((await phone.import(backup)).words, /already here\.$/);
  assert.equal(phone.hp(), "80 of 120");
});

story("one Redo brings back a hit that both devices undid", async () => {
  phone.lose(40);
  await swap(phone, laptop);
  for (const device of both) device.undo();
  await swap(phone, laptop);
  phone.log.redo();
  assert.equal(phone.hp(), "80 of 120");
});

story("a backup brings back a fight, however many have ended since, and even if it was erased", async () => {
  phone.lose(40);
  const [backup, { key }] = [phone.export(), phone.log];
  for (let fight = 0; fight < 3; fight++) {
    phone.log.end();
    await phone.join();
  }
  const report = await phone.import(backup);
  assert.match(report.words, /It has since ended/);
  report.press("Bring it back");
  assert.deepEqual([phone.log.key, phone.hp()], [key, "80 of 120"]);
  phone.log.erase();
  await phone.import(backup);
  assert.equal(phone.hp(), "80 of 120");
});

story("a fight that one device ends keeps the other's hits, which stay out of the next fight", async () => {
  phone.log.end();
  await phone.join();
  laptop.lose(25);
  const [, report] = await swap(phone, laptop);
  assert.match(report.words, /The file ends it/);
  onBoth((device) => [device.hp(), device.offers], ["120 of 120", ["Rin: HP 95 of 120"]]);
  onBoth((device) => device.fights.find(({ state }) => state.isOver).last.text, "The fight ends");
});

story("Set, Max and a changed sheet do not swallow a hit that they had not seen", async () => {
  phone.log.count(phone.fighter(), "hp", { to: 100 });
  phone.edit({ might: "15" });
  await phone.catchUp();
  laptop.lose(7);
  assert.match((await swap(phone, laptop))[0].words, /Merged the file's play with yours/);
  onBoth(hp, "123 of 150");
  phone.log.record("Max", [{ fighter: phone.fighter(), counter: "hp", full: 200 }]);
  laptop.lose(3);
  await swap(phone, laptop);
  onBoth(hp, "170 of 200");
});

story("a character added on both devices is one fighter", async () => {
  phone.edit({ name: "Ash", might: "5" }, "ash");
  await swap(phone, laptop);
  for (const device of both) {
    await device.join("ash");
    device.lose(10, "ash");
  }
  await swap(phone, laptop);
  onBoth((device) => [device.log.fighters.size, device.hp("ash")], [2, "30 of 50"]);
});

story("changes to different fields are merged, and purchases made apart are both kept", async () => {
  phone.edit({ might: "13" });
  laptop.buy("Fighting");
  await swap(phone, laptop);
  onBoth((device) => [device.hp(), device.characters.map(purchases)], ["130 of 130", [["Fighting"]]]);
  phone.buy("Body");
  laptop.buy("Evasion");
  const reports = (await swap(phone, laptop)).map(({ words }) => /fights use (yours|the file's)/.exec(words)[1]);
  await swap(phone, laptop);
  const winner = reports[0] === "yours" ? "Body" : "Evasion";
  onBoth((device) => purchases(device.character()), ["Fighting", winner]);
  onBoth((device) => device.characters.map((each) => purchases(each)[1]).sort(), ["Body", "Evasion"]);
  assert.notEqual(reports[0], reports[1]);
});

story("a backup does not bring back a purchase that was taken back", async () => {
  phone.buy("Fighting");
  const backup = phone.export();
  phone.edit({ "bought.0.trait": "" });
  await phone.import(backup);
  assert.deepEqual(phone.characters.map(purchases), [[]]);
});

story("a loss carried on both devices counts once, and what either had not seen is offered again", async () => {
  phone.lose(30);
  await swap(phone, laptop);
  phone.lose(5);
  laptop.lose(10);
  both.forEach(endAndCarry);
  await swap(phone, laptop);
  onBoth((device) => [losses(device), device.offers], [40, ["Rin: HP 75 of 120"]]);
  phone.carry();
  await swap(phone, laptop);
  await laptop.join();
  assert.deepEqual([laptop.hp(), laptop.offers], ["75 of 120", []]);
});

story("healing and Recover close only the losses that they knew of", async () => {
  phone.lose(30);
  endAndCarry(phone);
  await swap(phone, laptop);
  await laptop.join();
  laptop.lose(-30);
  endAndCarry(laptop);
  phone.recover();
  await phone.join();
  phone.lose(20);
  endAndCarry(phone);
  await swap(phone, laptop);
  onBoth((device) => [losses(device), device.offers], [20, []]);
});

story("a fight that is brought back does not take its own carried loss again", async () => {
  const hit = phone.lose(30);
  endAndCarry(phone);
  phone.log.reopen();
  await phone.catchUp();
  assert.equal(phone.hp(), "90 of 120");
  phone.log.undo(hit);
  await phone.catchUp();
  assert.equal(phone.hp(), "120 of 120");
  endAndCarry(phone);
  assert.equal(losses(phone), 0);
});

story("Undo and Redo of a carrying change the sheet, and Recover is not undone by them", async () => {
  phone.lose(30);
  endAndCarry(phone);
  phone.undo();
  assert.equal(losses(phone), 0);
  phone.log.redo();
  assert.equal(losses(phone), 30);
  phone.recover();
  phone.undo();
  phone.log.redo();
  assert.equal(losses(phone), 0);
});

story("a loss carried late reaches the next fight, even after a hit there", async () => {
  phone.lose(30);
  phone.log.end();
  await phone.join();
  phone.lose(5);
  phone.carry();
  assert.equal(phone.hp(), "85 of 120");
  endAndCarry(phone);
  assert.equal(losses(phone), 35);
});

story("a loss that the GM has typed into the next fight is not taken again when it is carried", async () => {
  phone.lose(30);
  phone.log.end();
  await phone.join();
  phone.log.count(phone.fighter(), "hp", { to: 90 });
  phone.carry();
  assert.equal(phone.hp(), "90 of 120");
  endAndCarry(phone);
  assert.equal(losses(phone), 30);
});

story("a fighter follows the sheet except where the GM has typed, and Undo passes over that", async () => {
  const inputs = () => phone.log.fighters.get(phone.fighter()).inputs;
  phone.lose(20);
  phone.edit({ name: "Rina", might: "14", speed: "3" });
  await phone.catchUp();
  assert.deepEqual([phone.hp(), inputs()], ["120 of 140", { name: "Rina", speed: "3" }]);
  phone.undo();
  phone.edit({ speed: "" });
  await phone.catchUp();
  assert.deepEqual([phone.hp(), inputs()], ["140 of 140", { name: "Rina" }]);
  phone.log.redo();
  phone.log.record("typed", [{ fighter: phone.fighter(), set: { speed: "9" }, counter: "hp", full: 99 }]);
  phone.edit({ might: "20", speed: "4" });
  await phone.catchUp();
  assert.deepEqual([phone.hp(), inputs().speed], ["79 of 99", "9"]);
});

story("a sheet's dice are not rolled again when its fighter follows it", async () => {
  phone.edit({ name: "Ash", might: "5", rolls: "true" }, "ash");
  await phone.site.join("keep.hero", "ash", phone.character("ash"), 8);
  const fulls = () => [...phone.log.fighters.values()].slice(1).map(({ counters }) => counters.get("hp").full);
  const before = fulls();
  phone.edit({ might: "6" }, "ash");
  await phone.catchUp();
  assert.ok(new Set(before).size > 1);
  assert.deepEqual(
    fulls(),
    before.map((full) => full + 10),
  );
});

test("two devices' first fights have the same key, and stay two fights", async () => {
  for (const device of both) device.site.enter(device.reset().log, [{ inputs: { name: "Rat" } }]);
  await swap(phone, laptop);
  await swap(phone, laptop);
  onBoth((device) => device.fights.map(({ fighters }) => fighters.size), [1, 1]);
});

story("two newcomers that were each given one name are told apart, and keep their own hits", async () => {
  for (const [place, device] of both.entries()) {
    const { log } = device;
    const [id] = device.site.enter(log, [{ inputs: { name: "Rat" }, counters: { hp: 9 } }]);
    log.count(id, "hp", { by: -1 - place });
  }
  const reports = await swap(phone, laptop);
  const rats = ({ log }) =>
    log.lineUp.slice(1).map((id) => [log.nameOf(id), log.fighters.get(id).counters.get("hp").now]);
  const [names, left] = [0, 1].map((column) => rats(phone).map((rat) => rat[column]));
  assert.deepEqual(
    [names, left.sort()],
    [
      ["Rat", "Rat 2"],
      [7, 8],
    ],
  );
  assert.deepEqual(rats(laptop), rats(phone));
  assert.equal(reports.filter(({ words }) => words.includes("Rat is called Rat 2")).length, 1);
});

story("each device is told of a second version, and never of no characters", async () => {
  phone.edit({ might: "13" });
  laptop.edit({ might: "14" });
  assert.match((await laptop.import(phone.export())).words, /both versions are kept of: Rin/);
  assert.match((await phone.import(laptop.export())).words, /Kept as a second version.*: Rin \(2\)\./);
  assert.match((await phone.import(laptop.export())).words, /^2 characters are already here\./);
  assert.equal((await phone.import({ characters: [] })).words, "The file has nothing that is new here.");
});
