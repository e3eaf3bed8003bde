// This module hands a link to the reader, through the clipboard and in a box.

import { announce, element } from "./page.js";

/**
 * Copy a link. Over plain http there is no clipboard, so it is shown selected instead.
 * @param {string | Promise<string>} link WebKit copies only during the tap itself, so do not wait for the link first.
 * @param {HTMLElement} pressed
 * @param {HTMLElement} place This is where the link is shown.
 * @param {string} what This names what is copied, if it is no link.
 */
export async function copyLink(link, pressed, place, what = "Link") {
  const box = element("input", { type: "text", readonly: "", class: "ts-link", "aria-label": `${what} to share` });
  const isCopied = copy(link).then(
    () => true,
    () => false,
  );
  place.querySelector(".ts-link")?.remove();
  box.value = typeof link === "string" ? link : await link;
  place.querySelector(".ts-link")?.remove();
  place.append(box);
  if (await isCopied) {
    pressed.dataset.label ??= pressed.textContent ?? "";
    pressed.textContent = "Copied";
    announce(`${what} copied`);
    setTimeout(() => pressed.replaceChildren(pressed.dataset.label ?? ""), 2000);
  } else {
    box.focus();
    box.select();
  }
}

/** @param {string | Promise<string>} text */
async function copy(text) {
  if (typeof text === "string") return navigator.clipboard.writeText(text);
  const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}
