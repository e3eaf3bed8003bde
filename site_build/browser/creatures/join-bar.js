// This module runs a creature's Add to fight button, and shows beside it how many to add and how many are in the fight.

import { dismiss, notify } from "../core/notices.js";
import { button, element, parts } from "../core/page.js";
import { built, root } from "../core/site.js";
import { fightOf } from "../fights/fight-log.js";
import { HowMany } from "../fights/how-many.js";
import { enterCreature } from "../fights/joining.js";
import { trouble } from "../saved/records.js";

/** @type {WeakMap<HTMLElement, {howMany: HowMany, link: HTMLElement, creature: import("../fights/joining.js").Creature}>} */
const bars = new WeakMap();

/** Draw the controls of a <ts-creature>, and return them. @param {HTMLElement} place */
export function drawBar(place) {
  const { book = "", creature } = place.dataset;
  const href = new URL(`${built.sheets.tracker}?book=${book}`, root).href;
  const bar = bars.get(place) ?? {
    howMany: new HowMany(),
    link: element("a", { href }),
    creature: JSON.parse(creature ?? ""),
  };
  if (!bars.has(place)) place.querySelector(".ts-join")?.append(bar.howMany.element, bar.link);
  bars.set(place, bar);
  const count = [...fightOf(book).fighters.values()].filter((each) => each.creature === bar.creature.address).length;
  bar.link.textContent = count ? `${count} in the fight` : "";
  bar.link.hidden = !count;
  return bar;
}

/** Add the creature of a <ts-creature> to its book's fight. @param {HTMLElement} place */
export async function add(place) {
  const [{ howMany, creature }, log] = [drawBar(place), fightOf(place.dataset.book ?? "")];
  const count = howMany.take();
  if (!count) return;
  // Dice wait for Python, which may not have started.
  if (Object.values(creature.counters).some((full) => typeof full === "string"))
    notify(`Rolling for ${creature.name}…`);
  try {
    await enterCreature(log, creature, count);
  } catch (error) {
    return notify(`${creature.name} was not added. ${error instanceof Error ? error.message : error}`);
  }
  const { last, key, state } = log;
  const undo = button("Undo", () => {
    if (last && log.key === key) log.undo(last);
    dismiss();
  });
  const unsaved = trouble() ? " Not saved: this browser's storage is full or blocked." : "";
  notify(`${last?.text} ${state.title ? `“${state.title}”` : "the fight"}.${unsaved}`, undo);
}

for (const book of built.sheets.bestiaries) {
  fightOf(book).addEventListener("change", () => parts(document, "ts-creature").forEach(drawBar));
}
