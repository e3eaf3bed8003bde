// This module keeps Material's script in step with the router. It also stands in for the scripts that Material writes
// into each page, which a strict Content-Security-Policy forbids. writing/templates/partials/javascripts leaves them
// out.

import { onPage, parts } from "../core/page.js";
import { root } from "../core/site.js";
import { reveal } from "../moving/router.js";

/** @param {string} key @param {Storage} [area] */
function recall(key, area, scope = root) {
  try {
    return JSON.parse((area ?? localStorage).getItem(`${scope.pathname}.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value @param {Storage} [area] */
function keep(key, value, area, scope = root) {
  try {
    (area ?? localStorage).setItem(`${scope.pathname}.${key}`, JSON.stringify(value));
  } catch {
    // Without storage, the choice lasts only as long as the page.
  }
}

/** @param {string} text */
function fingerprint(text) {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 33) + text.charCodeAt(at)) | 0;
  return sum;
}

// The theme's bundle calls these by name.
Object.assign(globalThis, { __md_scope: root, __md_get: recall, __md_set: keep, __md_hash: fingerprint });

// Apply the reader's choice among a site's own palettes, before the first paint.
new MutationObserver((_, observer) => {
  if (!document.body) return;
  observer.disconnect();
  const colours = document.body.dataset.mdColorPrimary === "tableside" ? {} : recall("__palette")?.color;
  for (const name of ["scheme", "primary", "accent"]) {
    if (colours?.[name] && colours.media !== "(prefers-color-scheme)") {
      document.body.setAttribute(`data-md-color-${name}`, colours[name]);
    }
  }
}).observe(document.documentElement, { childList: true });

/** Keep the heading that Material has marked in sight, in a long table of contents. @param {HTMLElement} contents */
function followHeadings(contents) {
  new MutationObserver(() => {
    const marked = contents.querySelector(".md-nav__link--active")?.getBoundingClientRect();
    const { top, bottom, height } = contents.getBoundingClientRect();
    if (marked && (marked.top < top + 48 || marked.bottom > bottom))
      contents.scrollBy(0, marked.top - top - height / 2);
  }).observe(contents, { attributeFilter: ["class"], subtree: true });
}

/** @type {Element | null} */
let mounted = null;

onPage(() => {
  for (const search of parts(document, "#__search:checked")) search.click();
  // On a phone, Material's search fixes the body in place, and would soon scroll the new page to where the old one was.
  if (document.body.hasAttribute("data-md-scrolllock")) {
    document.body.removeAttribute("data-md-scrolllock");
    document.body.style.top = "";
  }
  const [before, container] = [mounted, document.querySelector("[data-md-component=container]")];
  if (container === before) return;
  mounted = container;
  // Material never lets go of a sidebar that it has sized, nor so of the page round it. shell.css sizes them instead.
  for (const sidebar of parts(document, "[data-md-component=sidebar]")) sidebar.removeAttribute("data-md-component");
  parts(document, ".md-sidebar--secondary .md-sidebar__scrollwrap").forEach(followHeadings);
  if (!before) return;
  // The header outlasts the page, and each mounting of it would stay for good.
  const [header] = parts(document, "[data-md-component=header]");
  header?.removeAttribute("data-md-component");
  // This is Material's documented signal to mount its components again, which a site's own scripts follow too.
  /** @type {any} */ (window).document$?.next(document);
  header?.setAttribute("data-md-component", "header");
});

// Select the content tabs that the reader last chose, and then the one that the address names.
onPage(() => {
  const sets = parts(document, ".tabbed-labels");
  if (!sets.length) return;
  /** @type {string[]} */
  const chosen = recall("__tabs") ?? [];
  const preferred = sets.map((set) => {
    const labels = [...set.querySelectorAll("label")];
    return chosen.flatMap((name) => labels.filter((label) => label.textContent.trim() === name))[0]?.control;
  });
  for (const tab of [...preferred, reveal()]) {
    if (tab instanceof HTMLInputElement && tab.name.startsWith("__tabbed_")) tab.checked = true;
  }
});

// The theme wraps a table outside the books in a box that scrolls, and that no key reaches. It does so just after this.
onPage(() =>
  setTimeout(() => {
    for (const box of parts(document, ".md-typeset__scrollwrap")) box.tabIndex = 0;
  }),
);
