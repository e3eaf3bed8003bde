// This module reads and fills a form that the build drew, adds and removes its rows, and writes under its fields.

import { button, delegate, element, part, parts } from "../core/page.js";

/** @typedef {Record<string, string>} Inputs These are texts as typed, by paths such as `phases.0.dice`. */
/** @typedef {{field: string | null, message: string, unfinished?: boolean, choices?: string[]}} Refusal */

/** @param {ParentNode} form */
export function controlsOf(form) {
  return /** @type {HTMLInputElement[]} */ (parts(form, "input[name]:not([type=radio]), select[name], textarea[name]"));
}

/**
 * Return what is filled in. A control that is as it would be when blank is left out.
 * @param {ParentNode} form
 * @returns {Inputs}
 */
export function readForm(form) {
  return Object.fromEntries(controlsOf(form).flatMap((each) => (textOf(each) ? [[each.name, textOf(each)]] : [])));
}

/**
 * Return a control's text, which is empty if the control is as it would be when blank.
 * @param {HTMLInputElement} control
 */
export function textOf(control) {
  const text = control.type === "checkbox" ? String(control.checked) : control.value;
  return text === control.dataset.blank ? "" : text;
}

/**
 * Replace all that the form holds.
 * @param {ParentNode} form
 * @param {Inputs} inputs
 */
export function fillForm(form, inputs) {
  growRows(form, inputs);
  for (const control of controlsOf(form)) {
    setControl(control, Object.hasOwn(inputs, control.name) ? inputs[control.name] : "");
  }
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {string} text
 */
export function setControl(control, text) {
  const value = text || (control.dataset.blank ?? "");
  // A group that the reader has folded stays so, until something in it changes.
  const isNews = text && text !== control.dataset.blank && text !== textOf(/** @type {HTMLInputElement} */ (control));
  if (control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === value)) {
    // An unknown option is kept, so that Python can name it rather than answer for another.
    control.append(element("option", { value }, value));
  }
  if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = value === "true";
  else if (control.value !== value) control.value = value;
  if (isNews) control.closest(".ts-group")?.setAttribute("open", "");
}

/**
 * Under each field, say how it was read or why it was refused.
 * @param {ParentNode} form
 * @param {Inputs} readAs
 * @param {(Refusal | null)[]} refusals
 * @returns {boolean} The result is true if a refusal found its field.
 */
export function showReadings(form, readAs, ...refusals) {
  let isPlaced = false;
  for (const says of parts(form, ".ts-says")) {
    const control = /** @type {HTMLInputElement} */ (
      says.parentElement?.querySelector(":scope > [name], :scope > label > [name]") ?? says.parentElement
    );
    const name = nameOf(control);
    const fault = refusals.find((refusal) => refusal?.field === name);
    const reading = readAs[name] && readAs[name] !== control.value?.trim() ? `= ${readAs[name]}` : "";
    isPlaced ||= Boolean(fault);
    // Whoever is still typing is not told to finish.
    const isQuiet = fault?.unfinished && control === document.activeElement;
    const words = fault && !isQuiet ? fault.message : reading || (says.dataset.hint ?? "");
    if (says.textContent !== words) says.textContent = words;
    says.append(...(fault?.choices ?? []).map((choice) => button(choice, () => type(control, choice))));
    const isInvalid = Boolean(fault && !fault.unfinished);
    says.classList.toggle("ts-fault", isInvalid);
    control.ariaInvalid = isInvalid ? "true" : null;
    if (fault) control.closest(".ts-group")?.setAttribute("open", "");
  }
  return isPlaced;
}

/** Return a seed, which is a number that differs on every press and every load. */
export function freshSeed() {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return String((high % 2 ** 21) * 2 ** 32 + low);
}

/**
 * @param {HTMLInputElement} control
 * @param {string} text
 */
function type(control, text) {
  control.value = text;
  if (control.type === "text") control.focus();
  changed(control);
}

/**
 * @param {Element} where
 * @param {string} [removed] This is the path of a row that has gone.
 */
function changed(where, removed) {
  where.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: removed }));
}

/** @param {Element} named */
function nameOf(named) {
  return named.getAttribute("name") ?? "";
}

/**
 * @param {ParentNode} inside
 * @param {Inputs} inputs
 */
function growRows(inside, inputs) {
  for (const list of parts(inside, ".ts-rows:not(:scope .ts-rows .ts-rows)")) {
    resize(list, rowsWanted(list, inputs));
    for (const row of parts(list, ":scope > ol > li")) growRows(row, inputs);
  }
}

/**
 * @param {HTMLElement} list
 * @param {Inputs} inputs
 */
function rowsWanted(list, inputs) {
  const prefix = `${nameOf(list)}.`;
  const places = Object.keys(inputs).map((path) => path.startsWith(prefix) && parseInt(path.slice(prefix.length), 10));
  return places.reduce((/** @type {number} */ most, place) => Math.max(most, (place || 0) + 1), 1);
}

/**
 * @param {HTMLElement} list
 * @param {number} count
 */
function resize(list, count) {
  const rows = part(list, ":scope > ol");
  const template = /** @type {HTMLTemplateElement} */ (part(list, ":scope > template"));
  const most = Number(list.dataset.most);
  while (rows.children.length > count) rows.lastElementChild?.remove();
  while (rows.children.length < Math.min(count, most)) rows.append(template.content.cloneNode(true));
  part(list, ":scope > [data-add-row]").hidden = rows.children.length >= most;
  const place = new RegExp(
    `(^|-)${nameOf(list).replace(/\.\d+|\./g, (dot) => (dot === "." ? "\\." : "\\.\\d+"))}\\.\\d+`,
  );
  for (const [index, row] of [...rows.children].entries()) {
    for (const attribute of ["name", "id", "for", "aria-describedby"]) {
      for (const each of parts(row, `[${attribute}]`)) {
        each.setAttribute(attribute, (each.getAttribute(attribute) ?? "").replace(place, `$1${nameOf(list)}.${index}`));
      }
    }
  }
}

delegate("click", "[data-add-row]", (adder) => {
  const list = /** @type {HTMLElement} */ (adder.parentElement);
  const rows = part(list, ":scope > ol");
  resize(list, rows.children.length + 1);
  const [first] = controlsOf(rows.lastElementChild ?? rows);
  first.focus();
  changed(first);
});

delegate("click", "[data-remove-row]", (remover) => {
  const list = /** @type {HTMLElement} */ (remover.closest(".ts-rows"));
  const row = /** @type {HTMLElement} */ (remover.closest("li"));
  const path = `${nameOf(list)}.${parts(list, ":scope > ol > li").indexOf(row)}`;
  row.remove();
  resize(list, Math.max(part(list, ":scope > ol").children.length, 1));
  part(list, ":scope > [data-add-row]").focus();
  changed(list, path);
});

delegate("click", ".ts-roll-field [data-roll]", (roller) => {
  type(controlsOf(roller.parentElement ?? roller)[0], freshSeed());
});
