// This module gives tests several devices, each with its own storage, clock and copy of the site's real modules.
// Only Python is replaced, by a sheet whose HP are ten times its Might.

import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Storage } from "../device.mjs";

const MODULES = [
  ...["catching-up", "fight-log", "joining", "losses", "stored-fights"].map((name) => `fights/${name}`),
  ...["characters", "edits", "exporting", "file-format", "importing"].map((name) => `saved/${name}`),
  ...["ledger", "migrating-storage", "records"].map((name) => `saved/${name}`),
];
const PYTHON = `
  export const ask = async (packs, { inputs: { name, might, speed, rolls }, seed }) => ({
    ok: true,
    inputs: speed ? { name, speed } : { name },
    counters: { hp: 10 * might + (rolls ? seed % 6 : 0) },
    left_out: [],
  });
  export const restart = () => {};
  export const start = () => {};`;

/** Return a function that gives the same run of whole numbers below a limit for the same seed. */
export function seeded(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return Math.floor(state / 7) % limit;
  };
}

let time = 0;
let inHand;
const below = seeded(1);
Date.now = () => time + (inHand?.skew ?? 0);
crypto.getRandomValues = (numbers) => numbers.map(() => below(256));

export async function newDevice() {
  const folder = mkdtempSync(join(tmpdir(), "tableside-"));
  cpSync(new URL("../../../../site_build/browser", import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, "core/engine.js"), PYTHON);
  globalThis.localStorage = new Storage();
  const modules = await Promise.all(MODULES.map((name) => import(pathToFileURL(join(folder, `${name}.js`)))));
  rmSync(folder, { recursive: true });
  return new Device(Object.assign({}, ...modules));
}

class Device {
  #modules;

  constructor(modules) {
    this.#modules = modules;
    this.reset();
  }

  /** These are the site's modules. Asking for them picks this device up, and a second passes. */
  get site() {
    [inHand, globalThis.localStorage] = [this, this.storage];
    time += 1000;
    return this.#modules;
  }

  /** Empty the device, and set its clock this many hours ahead. */
  reset(hours = 0) {
    [this.storage, this.skew] = [new Storage(), 1.8e12 + hours * 3.6e6];
    this.site.writeAll([]);
    return this;
  }

  /** Give the device what an earlier release would have stored, and open the site on it. */
  upgradeFrom({ characters = [], fights = {} }) {
    const entries = Object.entries(fights).flatMap(([key, log]) =>
      log.map((each) => [`fight:${key}:${each.id}`, each]),
    );
    this.site.writeAll([...characters.map((each) => [`character:${each.id}`, each]), ...entries]);
    this.site.migrateStorage();
    return this;
  }

  get log() {
    return this.site.fightOf("keep");
  }

  get fights() {
    return this.site.everyFight("keep");
  }

  get characters() {
    return [...this.site.everyCharacter().values()];
  }

  character(id = "rin") {
    return this.site.character(id);
  }

  edit(changes, id = "rin") {
    this.site.edit({ id, sheet: "keep.hero", inputs: {} }, changes);
  }

  buy(what, id = "rin") {
    this.edit({ [`bought.${purchases(this.character(id)).length}.trait`]: what }, id);
  }

  recover(id = "rin") {
    const { amend, adjusted, ledgerOf, character } = this.site;
    amend(character(id), { ledger: adjusted(ledgerOf(character(id)), {}) });
  }

  async join(id = "rin") {
    await this.site.join("keep.hero", id, this.character(id));
  }

  /** Return the id of a character's fighter in the fight in play. */
  fighter(id = "rin") {
    return [...this.log.fighters].find(([, { source }]) => source === id)?.[0];
  }

  hp(id = "rin") {
    const { now, full } = this.log.fighters.get(this.fighter(id)).counters.get("hp");
    return `${now} of ${full}`;
  }

  lose(amount, id = "rin") {
    return this.log.count(this.fighter(id), "hp", { by: -amount });
  }

  undo() {
    this.log.undo(this.log.last);
  }

  get offers() {
    return this.fights.flatMap((fight) => this.site.offersOf(fight).map(({ words }) => words));
  }

  /** Accepts every offer to carry losses. */
  carry() {
    for (const fight of this.fights) {
      const offers = this.site.offersOf(fight);
      if (offers.length) this.site.settle(fight.key, offers, offers);
    }
  }

  async catchUp() {
    await this.site.catchUp(this.log);
  }

  export() {
    return JSON.stringify(this.site.asFile(this.site.everything()));
  }

  /** Import a file, opens the fight, and return the report with a way to press its buttons. */
  async import(file) {
    const text = typeof file === "string" ? file : JSON.stringify({ format: "tableside", version: 2, ...file });
    const lines = this.site.importSaved(this.site.parseFile(text));
    await this.catchUp();
    const press = (label) => this.site && lines.find(({ offer }) => offer?.label === label).offer.accept();
    return { words: lines.map(({ words }) => words).join(" "), press };
  }
}

export const purchases = ({ inputs }) =>
  Object.keys(inputs).flatMap((path) => (/^bought/.test(path) ? inputs[path] : []));

/** Have each device import what the other exported before either import. */
export async function swap(one, other) {
  const files = [one.export(), other.export()];
  return [await one.import(files[1]), await other.import(files[0])];
}
