// This module opens search from the toolbar and the keyboard. Back closes it, and Back from a hit returns to the hits.

import { delegate, onPage, parts } from "../core/page.js";
import { built } from "../core/site.js";
import { device } from "../core/storage.js";
import { recall, remember } from "../moving/history.js";
import { layer } from "../moving/layers.js";
import { go } from "../moving/router.js";
import { SearchDialog } from "./dialog.js";

/**
 * The dialog is made when first wanted, so that search costs a page nothing until then.
 * @type {SearchDialog | undefined}
 */
let dialog;

const entry = layer(
  "isSearching",
  () => dialog?.element.close(),
  () => open(recall("search")),
);

/**
 * Return the book to search first: the page's, or its fight's. Elsewhere, and among the dice that every book shares, it
 * is the book last read.
 */
function currentBook() {
  const { book = "" } = (parts(document, "ts-fight:not([hidden])")[0] ?? document.documentElement).dataset;
  if (Object.hasOwn(built.books, book) && book !== "dice") device.set("book", book);
  return device.get("book", "");
}

/** @param {import("./dialog.js").Left} [left] */
function open(left) {
  if (!dialog) {
    dialog = new SearchDialog((href, place) => {
      remember("search", place);
      go(href);
    });
    dialog.element.addEventListener("close", () => dialog?.element.open || entry.closed());
  }
  entry.opening();
  dialog.open(left?.book ?? currentBook(), left);
}

onPage(currentBook);

delegate("click", "[data-search]", () => open());

document.addEventListener("keydown", (event) => {
  const [target] = event.composedPath();
  const isTyping =
    target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
  const isCommand = event.ctrlKey || event.metaKey;
  // A site that keeps Material's own search keeps its key.
  const isSlash = event.key === "/" && !isTyping && !document.querySelector("[data-md-component=search]");
  if (event.altKey || !(isCommand ? event.key === "k" : isSlash)) return;
  event.preventDefault();
  open();
});
