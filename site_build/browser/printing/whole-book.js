// This module shows a whole book as one document. It fetches each page in turn, and leaves out what needs a screen.

import { fetchText } from "../core/files.js";
import { button, element, part, parts } from "../core/page.js";
import { root } from "../core/site.js";
import { pinAddresses } from "../moving/router.js";
import { excerptShown, renameIds } from "../previews/excerpts.js";

const AT_ONCE = 6;
const FOR_SCREENS =
  "ts-calculator, ts-sheet, script, .headerlink, .ts-backlinks, .ts-jumps, .ts-try, .md-content__button";

/**
 * Fetch one page of the book, and return it as a section that is ready for paper.
 * @param {string} url From the site's root.
 * @param {Map<string, string>} prefixes What the ids of each of the book's pages begin with here, by its path.
 */
async function chapterAt(url, prefixes) {
  const address = new URL(url, root);
  const html = await fetchText(decodeURIComponent(url).replace(/(^|\/)$/, "$1index.html"));
  const article = part(new DOMParser().parseFromString(html, "text/html"), "article");
  for (const each of parts(article, FOR_SCREENS)) each.remove();
  for (const each of parts(article, "ts-table, ts-roll-table, ts-roll")) each.replaceWith(...each.childNodes);
  for (const each of parts(article, "details")) each.toggleAttribute("open", true);
  for (const each of parts(article, "[loading]")) each.removeAttribute("loading");
  for (const each of parts(article, "[name^=__tabbed]")) each.setAttribute("name", url + each.getAttribute("name"));
  pinAddresses(article, address);
  const prefix = prefixes.get(address.pathname) ?? "";
  renameIds(article, prefix);
  // Links to the book's own pages become anchors, so that a PDF's links lead within it.
  for (const link of article.querySelectorAll("a")) {
    const there = link.origin === root.origin && prefixes.get(link.pathname);
    if (there) link.setAttribute("href", `#${there}${link.hash.slice(1)}`);
  }
  return element("section", { class: "ts-chapter", id: prefix }, ...article.childNodes);
}

/** Show the book that the address names. @param {HTMLElement} place */
export async function gather(place) {
  const id = new URLSearchParams(location.search).get("book") ?? "";
  const chosen = parts(place, "[data-prints]").find((each) => each.dataset.prints === id);
  if (!place.isConnected || place.dataset.shown === id) return;
  place.dataset.shown = id;
  document.documentElement.dataset.book = chosen ? id : "";
  const [status, book] = [part(place, "[role=status]"), part(place, ".ts-whole-book")];
  const isWanted = () => place.isConnected && place.dataset.shown === id;
  book.replaceChildren();
  if (!chosen) return status.replaceChildren("Choose a book.");

  /** @type {string[]} */
  const urls = JSON.parse(chosen.dataset.pages ?? "[]");
  const prefixes = new Map(urls.map((url, number) => [new URL(url, root).pathname, `page${number}-`]));
  const chapters = [];
  try {
    while (chapters.length < urls.length && isWanted()) {
      status.replaceChildren(`Gathering page ${chapters.length + 1} of ${urls.length}…`);
      const next = urls.slice(chapters.length, chapters.length + AT_ONCE);
      chapters.push(...(await Promise.all(next.map((url) => chapterAt(url, prefixes)))));
    }
  } catch (error) {
    if (!isWanted()) return;
    delete place.dataset.shown;
    const why = `A page is missing, so the book is not shown. ${/** @type {Error} */ (error).message} `;
    return status.replaceChildren(
      why,
      button("Retry", () => gather(place)),
    );
  }
  if (!isWanted()) return;
  book.replaceChildren(...chapters);
  excerptShown();
  await Promise.allSettled([...book.querySelectorAll("img")].map((picture) => picture.decode()));
  if (!isWanted()) return;
  status.replaceChildren(
    button("Print", () => print()),
    ` All ${urls.length} pages of ${chosen.textContent}, to paper or a PDF.`,
  );
}
