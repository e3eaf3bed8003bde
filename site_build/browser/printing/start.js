// This module readies any page for paper, and loads the script of the page that prints a whole book.

import { element, onPage, parts } from "../core/page.js";
import { built } from "../core/site.js";
import { HEADINGS } from "../previews/excerpts.js";

/** A section up to this long, such as a card, is kept on one sheet. */
const MOST_CHARACTERS = 1000;
/** Moving these elements would start them afresh. */
const LIVE = "ts-calculator, ts-sheet, ts-roll-table, iframe";

/**
 * Keep a short section on one sheet. Only a wrapper will do, since Safari and Firefox ignore `break-before: avoid`.
 * @param {HTMLElement} heading
 */
function keepTogether(heading) {
  /** @type {Element[]} */
  const section = [heading];
  for (let next = heading.nextElementSibling; next && !next.matches(HEADINGS); next = next.nextElementSibling) {
    section.push(next);
  }
  const printed = section.filter((each) => !each.matches(".ts-backlinks"));
  const length = printed.reduce((sum, each) => sum + (each.textContent?.length ?? 0), 0);
  if (length > MOST_CHARACTERS || section.some((each) => each.matches(LIVE) || each.querySelector(LIVE))) return;
  const wrapper = element("div", { class: "ts-together" });
  heading.before(wrapper);
  wrapper.append(...section);
}

let title = "";

addEventListener("beforeprint", () => {
  if (title) return;
  title = document.title;
  // The browser's own page header shows the title, and a saved PDF is named by it.
  const book = built.books[document.documentElement.dataset.book ?? ""]?.title;
  if (book && document.querySelector(".ts-chapter")) document.title = book;
  else if (book && !title.includes(book)) document.title = `${book}: ${title}`;
  parts(document, ":is(article, .ts-chapter) > :is(h2, h3, h4)").forEach(keepTogether);
});

addEventListener("afterprint", () => {
  document.title = title || document.title;
  title = "";
  for (const wrapper of parts(document, ".ts-together")) wrapper.replaceWith(...wrapper.childNodes);
});

onPage(() => {
  const [place] = parts(document, ".ts-whole");
  if (!place) return;
  import("./whole-book.js").then(
    ({ gather }) => gather(place),
    (error) => place.querySelector("[role=status]")?.replaceChildren(error.message),
  );
});
