// This module saves what is typed on a character's sheet, with the history that lets two devices merge it.

import { CHARACTER, character } from "./characters.js";
import { historiesAfter } from "./field-history.js";
import { newId, write } from "./records.js";
import { canonical, patched } from "./shapes.js";

/** @typedef {import("./shapes.js").Character} Character */
/** @typedef {import("../calculators/form.js").Inputs} Inputs */

/** This is the run of edits that this tab is making, with the history that the last of them left. */
let sitting = { id: "", edits: 0, left: "" };

/**
 * Change some fields of the character as it is now on the device, so that another tab's changes to others stand.
 * @param {Character} mine
 * @param {Inputs} changes
 */
export function edit(mine, changes) {
  const { deleted, ...latest } = character(mine.id) ?? mine;
  const isUnbroken = sitting.left === canonical([mine.id, latest.edits]);
  sitting = isUnbroken ? { ...sitting, edits: sitting.edits + 1 } : { id: newId().slice(-10), edits: 1, left: "" };
  const edits = historiesAfter(latest, changes, sitting);
  sitting.left = canonical([mine.id, edits]);
  // A change is later than the one before it, even if that was made on a device whose clock is ahead.
  const changed = Math.max(Date.now(), (latest.changed ?? 0) + 1);
  const edited = { ...latest, changed, inputs: patched(latest.inputs, changes), edits };
  write(CHARACTER + mine.id, edited);
  return edited;
}
