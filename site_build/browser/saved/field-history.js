// This module records which edits each field of a character has had, so that an import can tell a later version from
// a rival one without trusting either device's clock.
//
// A sitting is a run of edits made in one tab with nothing else in between. A field's history gives the last edit that
// each sitting made to it, and a fingerprint of what it held before the first. A whole list counts as one field.

import { digest, fingerprint } from "./shapes.js";

/** @typedef {import("./shapes.js").Character} Character */
/** @typedef {import("../calculators/form.js").Inputs} Inputs */
/** @typedef {Record<string, number>} History */

/** Return the field that a control belongs to, such as `powers` for `powers.0.kind`. @param {string} path */
export const fieldOf = (path) => path.replace(/\.\d+(\..*)?$/, "");

/**
 * Return a character's histories after an edit.
 * @param {Character} character It is as it was before the edit.
 * @param {Inputs} changes
 * @param {{id: string, edits: number}} sitting
 */
export function historiesAfter(character, changes, sitting) {
  const fields = fieldsOf(character);
  const edited = Object.keys(changes).map(fieldOf);
  const histories = edited.map((name) => [
    name,
    { ...(fields.get(name) ?? UNUSED).history, [sitting.id]: sitting.edits },
  ]);
  return { ...character.edits, ...Object.fromEntries(histories) };
}

/**
 * Return the later version of each field of two characters. Where both have changed a field in different ways, it
 * keeps the first character's, and says that they clash.
 * @param {Character} one
 * @param {Character} other
 * @returns {{fields: Pick<Character, "inputs" | "edits">, hasClash: boolean}}
 */
export function mergedFields(one, other) {
  const [ours, theirs] = [fieldsOf(one), fieldsOf(other)];
  const inputs = [];
  const edits = [];
  let hasClash = false;
  for (const name of new Set([...ours.keys(), ...theirs.keys()])) {
    const [mine, yours] = [ours.get(name) ?? UNUSED, theirs.get(name) ?? UNUSED];
    const isAhead = includes(mine.history, yours.history);
    const isBehind = includes(yours.history, mine.history);
    const isClash = isAhead === isBehind && digest(mine.inputs) !== digest(yours.inputs);
    hasClash ||= isClash;
    inputs.push(...Object.entries(isBehind && !isClash ? yours.inputs : mine.inputs));
    if (isClash && mine.isEdited) edits.push([name, mine.history]);
    if (!isClash && (mine.isEdited || yours.isEdited)) edits.push([name, joined(mine.history, yours.history)]);
  }
  const fields = { inputs: Object.fromEntries(inputs), edits: edits.length ? Object.fromEntries(edits) : undefined };
  return { fields, hasClash };
}

/** @typedef {{inputs: Inputs, history: History, isEdited: boolean}} Field */

/** @type {Field} */
const UNUSED = { inputs: {}, history: { blank: 0 }, isEdited: false };

/** Return each field that a character has, or once had, by its name. @param {Character} character */
function fieldsOf({ inputs, edits = {} }) {
  /** @type {Map<string, Field>} */
  const fields = new Map(
    Object.entries(edits).map(([name, history]) => [name, { inputs: {}, history, isEdited: true }]),
  );
  for (const [path, text] of Object.entries(inputs).filter(([, text]) => text)) {
    const field = fields.get(fieldOf(path)) ?? { ...UNUSED, inputs: {} };
    fields.set(fieldOf(path), field);
    field.inputs[path] = text;
  }
  for (const field of fields.values()) if (!field.isEdited) field.history = { [fingerprint(digest(field.inputs))]: 0 };
  return fields;
}

/** Say whether one history has every edit of another. @type {(one: History, other: History) => boolean} */
const includes = (one, other) => Object.entries(other).every(([sitting, edit]) => one[sitting] >= edit);

/** Return the history that has every edit of two. @type {(one: History, other: History) => History} */
function joined(one, other) {
  const sittings = Object.keys({ ...one, ...other });
  return Object.fromEntries(sittings.map((sitting) => [sitting, Math.max(one[sitting] ?? 0, other[sitting] ?? 0)]));
}
