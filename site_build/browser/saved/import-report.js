// This module puts into words what an import has done, with a button wherever the reader may want something else.

import { chooseReading } from "../core/rulings.js";
import { built } from "../core/site.js";
import { everyFight, FightLog, fightOf, figure, play } from "../fights/fight-log.js";
import { CHARACTER, shownName } from "./characters.js";
import { asVersion } from "./merging-characters.js";
import { newId, write } from "./records.js";
import { alike } from "./shapes.js";
import { differences } from "./versions.js";

/** @typedef {import("./merging-characters.js").Fate} Fate */
/** @typedef {import("./merging-fights.js").FightMerge} FightMerge */
/** @typedef {import("./shapes.js").Character} Character */
/** @typedef {{label: string, done: string, accept: () => void}} Offer A button, after which `done` is said. */
/** @typedef {{words: string, offer?: Offer}} Line */

const MOST_NAMED = 10;

/** @type {(count: number, thing: string) => string} */
const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** Join the first few of some items, and end the sentence. @param {string[]} items */
const listed = (items) => items.slice(0, MOST_NAMED).join(", ") + (items.length > MOST_NAMED ? "…" : ".");

/**
 * @param {Fate[]} fates
 * @returns {Line[]}
 */
export function characterLines(fates) {
  const those = (/** @type {Fate["is"]} */ is) => fates.filter((fate) => fate.is === is);
  const [added, same, updated, older, rivals] = [
    those("added"),
    those("same"),
    those("updated"),
    those("older"),
    those("rivals"),
  ];
  const arrived = [...added, ...rivals];
  /** @type {Line[]} */
  const lines = [];
  /** @type {(words: string, some: Fate[], name?: (fate: Fate) => string, offer?: Offer) => void} */
  const remark = (words, some, name = ({ kept }) => shownName(kept), offer = undefined) => {
    if (some.length) lines.push({ words: `${words}: ${listed(some.map(name))}`, offer });
  };
  if (arrived.length) {
    const rest = same.length ? `; ${same.length} already here` : "";
    lines.push({ words: `Imported ${counted(arrived.length, "character")}${rest}.` });
  } else if (same.length) {
    lines.push({ words: `${counted(same.length, "character")} ${same.length === 1 ? "is" : "are"} already here.` });
  }
  const changes = (/** @type {Fate} */ { kept, mine = kept }) => `${shownName(kept)} in ${differences(kept, mine)}`;
  remark(
    "Brought up to date",
    updated,
    changes,
    keepingToo(
      "Keep the earlier too",
      updated.flatMap(({ mine }) => mine ?? []),
    ),
  );
  remark(
    "Yours are newer, and stay as they are",
    older,
    undefined,
    keepingToo(
      "Keep the file's too",
      older.map(({ theirs }) => theirs),
    ),
  );
  remark("Yours differ, so both versions are kept of", rivals, ({ theirs, kept, other = kept }) => {
    const [first, second] = kept.id === theirs.id ? [kept, other] : [other, kept];
    const [used, aside] = first === kept ? ["the file's", "yours"] : ["yours", "the file's"];
    return `${shownName(first)} (fights use ${used}, and ${aside} is “${shownName(second)}”)`;
  });
  remark(
    "Kept as a second version, since the character was changed on both devices",
    added.filter(({ kept }) => kept.versionOf && !kept.deleted),
  );
  const fighting = new Set(everyFight().flatMap((log) => [...log.fighters.values()].map(({ source }) => source)));
  const following = [...updated, ...rivals].filter(({ kept, mine }) => {
    return fighting.has(kept.id) && !alike(kept.inputs, mine?.inputs ?? {});
  });
  remark("In a fight, they follow the new sheet and keep what they have lost", following);
  remark("Brought back from Deleted", those("restored"));
  remark(
    "Listed under Deleted, as in the file",
    arrived.filter(({ kept }) => kept.deleted),
  );
  remark(
    "Still worked out under their sender's rulings",
    arrived.filter(({ kept }) => kept.rulings && !kept.deleted),
  );
  return lines;
}

/**
 * Return an offer to keep versions that the import has passed over, each as a character of its own.
 * @param {string} label
 * @param {Character[]} versions
 * @returns {Offer}
 */
function keepingToo(label, versions) {
  const accept = () => {
    for (const version of versions.map((each) => asVersion(each, newId()))) {
      // It is only for looking back at, so no later import is merged into it.
      write(CHARACTER + version.id, { ...version, versionOf: undefined });
    }
  };
  return { label, done: "Both versions are now in the list.", accept };
}

/**
 * @param {FightMerge[]} fights
 * @returns {Line[]}
 */
export function fightLines(fights) {
  // A whole export may hold many fights that are long over, and one line does for them all.
  const past = fights.filter(
    ({ theirs, merged, mine, added }) => theirs.isOver && merged.isOver && !(mine && added.length),
  );
  const current = past.length > 1 ? fights.filter((fight) => !past.includes(fight)) : fights;
  const lines = current.flatMap((fight) => [fightLine(fight), ...doubtLines(fight), ...strayCounterLines(fight)]);
  if (past.length < 2) return lines;
  const here = past.filter(({ mine }) => mine).length;
  return [
    ...lines,
    { words: `Imported ${counted(past.length - here, "ended fight")}${here ? `; ${here} already here` : ""}.` },
  ];
}

/** @param {string} key */
function bookTitle(key) {
  const [book] = key.split(".");
  return Object.hasOwn(built.books, book) ? built.books[book].title : book;
}

/**
 * @param {FightMerge} fight
 * @returns {Line}
 */
function fightLine(fight) {
  const { key, mine, theirs, merged, added, doubted, isBoth } = fight;
  const name = `${bookTitle(key)} fight${merged.title && ` “${merged.title}”`}`;
  const inPlay = fightOf(key.split(".")[0]);
  const wasRunning = Boolean(mine && !mine.state.isOver);
  const isNews = doubted.length ? added.length > doubted.length + 1 : added.length > 0;
  let words = `The ${theirs.isOver && merged.isOver ? "ended " : ""}${name} is already here.`;
  if (!mine) words = `Imported the ${name}${merged.isOver ? ", which has ended" : ""}.`;
  else if (isNews && isBoth) words = `Merged the file's play with yours in the ${name}.${newFigures(fight)}`;
  else if (isNews) words = `Brought the ${name} up to date.${newFigures(fight)}`;

  if (mine && merged.isOver && (wasRunning || !theirs.isOver)) {
    const accept = () => {
      new FightLog(key).reopen();
      play(key);
    };
    const offer = { label: "Bring it back", done: `The ${name} is in play again.`, accept };
    return { words: `${words} ${wasRunning ? "The file ends it." : "It has since ended."}`, offer };
  }
  if (merged.isOver || inPlay.key === key || !isNews) return { words };
  const offer = { label: "Switch to the file's", done: "The file's fight is in play.", accept: () => play(key) };
  return { words: `${words} Another fight is in play, and both are listed on the Fight page.`, offer };
}

/** Say which fighters a merge has added, renamed or removed, and which counters it has moved. @param {FightMerge} fight */
function newFigures({ key, mine }) {
  const log = new FightLog(key);
  const before = mine?.state.fighters ?? new Map();
  const changes = [...log.state.fighters].flatMap(([id, { counters }]) => {
    if (!before.has(id)) return `${log.nameOf(id)} has joined`;
    const moved = [...counters].filter(([counter, { now }]) => before.get(id).counters.get(counter)?.now !== now);
    const figures = moved.map(([counter, { now, full = now }]) => {
      return `${log.nameOf(id)} has ${figure(now)} of ${figure(full)} ${log.labelOf(counter)}`;
    });
    if (mine?.nameOf(id) === log.nameOf(id)) return figures;
    return [`${mine?.nameOf(id)} is called ${log.nameOf(id)}`, ...figures];
  });
  for (const id of before.keys()) if (!log.state.fighters.has(id)) changes.push(`${mine?.nameOf(id)} has left`);
  return changes.length ? ` Now ${listed(changes)}` : "";
}

/**
 * @param {FightMerge} fight
 * @returns {Line[]}
 */
function doubtLines({ key, doubted }) {
  if (!doubted.length) return [];
  const accept = () => {
    const log = new FightLog(key);
    for (const entry of doubted) log.undo(entry);
  };
  const lines = listed(doubted.map(({ text }) => `“${text}”`));
  const words = `Undone in the file, but still counted here, as an older Tableside kept no record of Redo: ${lines}`;
  return [{ words, offer: { label: "Undo here too", done: `Undone: ${lines}`, accept } }];
}

/**
 * @param {FightMerge} fight
 * @returns {Line[]}
 */
function strayCounterLines({ key, theirs, added }) {
  const counters = new Set([...theirs.fighters.values()].flatMap((each) => [...each.counters.keys()]));
  for (const [name] of fightOf(key.split(".")[0]).counters) counters.delete(name);
  if (!(counters.size && added.length)) return [];
  return [{ words: `Kept but not shown, as ${bookTitle(key)} has no such counter here: ${listed([...counters])}` }];
}

/**
 * @param {[string, string][]} rulings Those of the file's readings that were not the reader's.
 * @param {boolean} areTaken
 * @returns {Line[]}
 */
export function rulingLines(rulings, areTaken) {
  if (!rulings.length) return [];
  const ids = rulings.map(([id]) => id).join(", ");
  if (areTaken) return [{ words: `This device held nothing, so it took the file's rulings too: ${ids}.` }];
  const accept = () => {
    for (const [id, reading] of rulings) chooseReading(id, reading);
  };
  const offer = { label: "Use the file's rulings", done: "The file's rulings now hold across the site.", accept };
  return [{ words: `Your rulings are as they were. The file has its own for: ${ids}.`, offer }];
}

/**
 * @param {{damaged: Record<string, string>, isLegacy?: boolean}} file
 * @returns {Line[]}
 */
export function fileLines({ damaged, isLegacy }) {
  const left = Object.keys(damaged).length;
  const lines = [];
  if (left) lines.push({ words: `Left in the file: ${counted(left, "damaged record")}.` });
  if (isLegacy) lines.push({ words: "The file is not UTF-8, so it was read as Windows-1252. Check any accents." });
  return lines;
}
