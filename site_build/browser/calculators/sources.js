// This module keeps in view whatever changes an answer. A filled field says whose it is, and a folded group says how
// many of its fields are filled in.

import { element, part, parts } from "../core/page.js";
import { controlsOf, readForm } from "./form.js";

/**
 * @param {HTMLElement} form
 * @param {import("./question.js").Question} question
 */
export function showSources(form, { fields, sides }) {
  // While all of it is the example's, there is nothing to tell apart.
  const isMixed = [...fields.values()].some(({ source }) => source === "typed" || source === "side");
  for (const control of controlsOf(form)) {
    const { source, side } = fields.get(control.name) ?? {};
    const example = isMixed && (source === "example" || source === "try") ? "Example" : "";
    const whose = side === undefined ? example : (sides.get(side)?.who.name ?? "");
    label(/** @type {HTMLElement} */ (control.closest(".ts-field")), "ts-whose", whose);
  }
  for (const group of parts(form, ".ts-group")) {
    const count = Object.keys(readForm(group)).length;
    label(part(group, "summary"), "ts-holds", count ? `${count} filled in` : "");
  }
}

/**
 * @param {HTMLElement} place
 * @param {string} kind
 * @param {string} words
 */
function label(place, kind, words) {
  const old = place.querySelector(`:scope > .${kind}`);
  if ((old?.textContent ?? "") === words) return;
  old?.remove();
  if (words) place.append(element("small", { class: kind }, words));
}
