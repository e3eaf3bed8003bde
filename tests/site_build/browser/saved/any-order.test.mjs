// Two devices with different clocks play, edit and exchange files at random, and are checked against a model.
//
// The model knows nothing of logs, times or merging. Whatever a player does is a fact, a device knows a set of facts,
// and a file teaches its reader all that its writer knew.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newDevice, purchases, seeded, swap } from "./devices.mjs";

const RUNS = Number(process.env.RUNS ?? 25);
const STEPS = 70;
const PEOPLE = ["rin", "ash"];
const devices = [await newDevice(), await newDevice()];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** A fight is known by its first entry, since its key may differ between devices. */
const nameOf = (log) => log.entries[0]?.id;

class Player {
  facts = new Set();

  constructor(device) {
    this.device = device;
  }

  those(kind) {
    return [...this.facts].filter((fact) => fact.kind === kind);
  }

  learn(kind, fact) {
    this.facts.add({ kind, ...fact });
  }

  counts({ id }) {
    const redone = this.those("redo").flatMap(({ undoings }) => undoings);
    return !this.those("undo").some((undoing) => undoing.of === id && !redone.includes(undoing));
  }

  lost(fight, who) {
    const hits = this.those("hit").filter((hit) => hit.fight === fight && hit.who === who && this.counts(hit));
    return sum(hits.map(({ amount }) => amount));
  }

  /** Check that the device holds just what its player knows. */
  check() {
    const { device } = this;
    const fights = device.fights;
    const known = new Set(this.those("join").map(({ fight }) => fight));
    assert.deepEqual(fights.map(nameOf).sort(), [...known].sort(), "each fight is here once");
    for (const log of fights) {
      const fight = nameOf(log);
      const isOver = this.those("end").some((ending) => ending.fight === fight && this.counts(ending));
      assert.equal(log.state.isOver, isOver, "a fight is over if someone ended it");
      const joined = new Set(this.those("join").flatMap((each) => (each.fight === fight ? each.who : [])));
      const fighters = [...log.state.fighters.values()];
      assert.deepEqual(fighters.map(({ source }) => source).sort(), [...joined].sort(), "each fighter is here once");
      for (const { source, counters } of fighters) {
        const { now, full, brought } = counters.get("hp");
        assert.equal(full - brought - now, this.lost(fight, source), "each hit counts once");
      }
    }
    for (const who of PEOPLE) {
      const versions = device.characters.filter(({ inputs }) => inputs.name === who).map(purchases);
      for (const bought of versions) assert.equal(new Set(bought).size, bought.length, "no purchase is made twice");
      const made = this.those("buy").flatMap((each) => (each.who === who ? each.what : []));
      assert.deepEqual([...new Set(versions.flat())].sort(), made.sort(), "no purchase is lost");
      const changes = [...this.those("buy"), ...this.those("might")].filter((each) => each.who === who);
      const areRivals = (one, other) => one.kind === other.kind && !one.knew.has(other) && !other.knew.has(one);
      const hasRivals = changes.some((one) => changes.some((other) => one !== other && areRivals(one, other)));
      if (!hasRivals) assert.equal(versions.length, 1, "a character splits only if one field is changed apart");
      const count = device.log.fighters.get(device.fighter(who))?.counters.get("hp");
      if (count) assert.equal(count.full, 10 * device.character(who).inputs.might, "a fighter follows the sheet");
    }
  }
}

/** Return all that a player could see of a device, apart from which fight is in play. */
function view(device) {
  const fights = device.fights.map((log) => {
    const fighters = [...log.state.fighters].map(([id, { inputs, counters }]) => [id, inputs, counters.get("hp")]);
    return [nameOf(log), [log.state.isOver, fighters, log.last?.id]];
  });
  const sheets = PEOPLE.map((who) => [device.character(who).inputs, device.character(who).losses]);
  return { fights: new Map(fights), sheets, offers: device.offers.sort() };
}

async function playOut(seed) {
  const below = seeded(seed * 7919);
  const pick = (items) => items[below(items.length)];
  const players = devices.map((device) => new Player(device.reset(pick([-30, 0, 0.01, 30]))));
  const files = [];
  /** This holds what each character had lost in each fight when they last pressed Recover. */
  const recovered = new Map();
  for (const who of PEOPLE) devices[0].edit({ name: who, might: "12" }, who);
  await devices[1].import(devices[0].export());

  async function meet() {
    // Following a sheet after the first exchange may add an entry, which the second passes on.
    await swap(...devices);
    await swap(...devices);
    const facts = players.flatMap((player) => [...player.facts]);
    for (const player of players) player.facts = new Set(facts);
  }

  /** The two meet, end every fight and carry its losses. Each sheet must then have each hit once. */
  async function finish() {
    await meet();
    const player = pick(players);
    for (const { key, state } of player.device.fights) {
      if (state.isOver) continue;
      player.device.site.play(key);
      steps.end(player);
    }
    for (const { device } of players) device.carry();
    await meet();
    for (const { device } of players) device.carry();
    await meet();
    assert.deepEqual(view(devices[0]), view(devices[1]), "both devices show the same");
    for (const who of PEOPLE) {
      const fights = player.device.fights.map(nameOf);
      const open = fights.map((fight) => Math.max(0, player.lost(fight, who) - (recovered.get(fight + who) ?? 0)));
      assert.equal(player.device.character(who).losses?.hp ?? 0, sum(open), "each loss is carried once");
    }
  }

  const steps = {
    async join(player, who) {
      if (player.device.fighter(who)) return;
      await player.device.join(who);
      player.learn("join", { fight: nameOf(player.device.log), who });
    },
    async hit(player, who) {
      await steps.join(player, who);
      const amount = 1 + below(40);
      player.learn("hit", { id: player.device.lose(amount, who).id, fight: nameOf(player.device.log), who, amount });
    },
    undo(player) {
      const { last } = player.device.log;
      if (!last || last.text.endsWith("joins")) return;
      player.device.undo();
      player.learn("undo", { of: last.id });
    },
    redo(player) {
      const id = player.device.log.redoable?.undoes;
      player.device.log.redo();
      player.learn("redo", { undoings: player.those("undo").filter(({ of }) => of === id) });
    },
    end(player) {
      const { log } = player.device;
      if (!log.fighters.size) return;
      log.end();
      player.learn("end", { id: log.last.id, fight: nameOf(log) });
    },
    carry: ({ device }) => device.carry(),
    prepare: ({ device }) => device.site.play(`keep.${device.site.newId()}`),
    switch: ({ device }) => device.fights.length && device.site.play(pick(device.fights).key),
    buy(player, who) {
      const what = `skill ${below(1e8)}`;
      player.device.buy(what, who);
      player.learn("buy", { who, what, knew: new Set(player.facts) });
    },
    might(player, who) {
      player.device.edit({ might: String(10 + below(9)) }, who);
      player.learn("might", { who, knew: new Set(player.facts) });
    },
    async recover(player, who) {
      await finish();
      for (const fight of player.device.fights.map(nameOf)) {
        recovered.set(fight + who, Math.max(player.lost(fight, who), recovered.get(fight + who) ?? 0));
      }
      for (const { device } of pick([[player], players])) device.recover(who);
    },
    export: (player) => files.push({ text: player.device.export(), facts: [...player.facts] }),
    async import(player) {
      if (!files.length) return;
      const file = pick(pick([files, files.slice(-2)]));
      await player.device.import(file.text);
      for (const fact of file.facts) player.facts.add(fact);
    },
  };
  const often = ["hit", "hit", "undo", "redo", "export", "import"];
  const names = [...Object.keys(steps), ...often, ...often, "end", "carry"];

  for (let step = 0; step < STEPS; step++) {
    const [player, name] = [pick(players), pick(names)];
    const before = Object.entries(player.device.storage).filter(([key]) => key.includes(":fight:"));
    await steps[name](player, pick(PEOPLE));
    await player.device.catchUp();
    for (const [key, text] of before) assert.equal(player.device.storage[key], text, "no entry is erased or rewritten");
    player.check();
  }
  await meet();
  assert.deepEqual(view(devices[0]), view(devices[1]), "both devices show the same");
  await finish();
  const settled = view(devices[0]);
  for (const { text } of files) await devices[0].import(text);
  assert.deepEqual(view(devices[0]), settled, "an old file changes nothing");
  for (const player of players) player.check();
}

test("whatever two devices do, in whatever order, no hit, purchase or fight is lost or counted twice", async () => {
  for (let seed = 1; seed <= RUNS; seed++) {
    await playOut(seed).catch((cause) => {
      throw new Error(`Seed ${seed}: ${cause.message}`, { cause });
    });
  }
});
