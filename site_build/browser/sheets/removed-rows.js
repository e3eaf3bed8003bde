// This module lets the removal of a form's row be undone. The row's list says what was removed, for as long as the
// form shows the same thing.

import { fillForm, readForm } from "../calculators/form.js";
import { announce, button, element, onPage, part, parts } from "../core/page.js";

/** @typedef {import("../calculators/form.js").Inputs} Inputs */

/**
 * This holds each list's removed rows, with the newest last.
 * @type {WeakMap<HTMLElement, {place: number, name: string, row: Inputs}[]>}
 */
let removed = new WeakMap();

/** Note a row that is about to be removed. @param {HTMLElement} row */
function remember(row) {
  const list = /** @type {HTMLElement} */ (row.closest(".ts-rows"));
  const place = [...part(list, ":scope > ol").children].indexOf(row);
  const prefix = `${list.getAttribute("name")}.${place}.`;
  const texts = Object.entries(readForm(row)).map(([path, text]) => [path.slice(prefix.length), text]);
  if (!texts.length) return;
  const inputs = Object.fromEntries(texts);
  const name = inputs.name || row.querySelector("select")?.selectedOptions[0]?.text || texts[0][1];
  removed.set(list, [...(removed.get(list) ?? []), { place, name, row: inputs }]);
  offer(list);
  announce(`Removed ${name}`);
}

/** Offer Undo for a list's last removed row, and return that button. @param {HTMLElement} list */
function offer(list) {
  list.querySelector(":scope > .ts-removed")?.remove();
  const last = removed.get(list)?.at(-1);
  const undo = button("Undo", () => restore(list));
  if (last) list.append(element("p", { class: "ts-removed" }, `Removed ${last.name}.`, undo));
  return last && undo;
}

/** Put a list's last removed row back in its place. @param {HTMLElement} list */
function restore(list) {
  const last = removed.get(list)?.at(-1);
  const form = list.closest("form");
  if (!(last && form)) return;
  const adder = part(list, ":scope > [data-add-row]");
  if (adder.hidden) return void part(list, ":scope > .ts-removed").firstChild?.replaceWith("Remove another first.");
  const prefix = `${list.getAttribute("name")}.`;
  const shifted = Object.entries(readForm(form)).map(([path, text]) => {
    const place = path.startsWith(prefix) ? Number.parseInt(path.slice(prefix.length), 10) : -1;
    return [place < last.place ? path : path.replace(prefix + place, () => prefix + (place + 1)), text];
  });
  const row = Object.entries(last.row).map(([path, text]) => [`${prefix}${last.place}.${path}`, text]);
  fillForm(form, Object.fromEntries([...shifted, ...row]));
  removed.get(list)?.pop();
  (offer(list) ?? adder).focus({ preventScroll: true });
  list.dispatchEvent(new Event("input", { bubbles: true }));
}

function forget() {
  removed = new WeakMap();
  for (const each of parts(document, ".ts-removed")) each.remove();
}

document.addEventListener(
  "click",
  ({ target }) => {
    const row = target instanceof Element && target.closest("[data-remove-row]")?.closest("li");
    if (row) remember(row);
  },
  { capture: true },
);
onPage(forget);
addEventListener("hashchange", forget);
