// This script mends the links of the 404 page. That page is shown at any depth of a site that may be at any path, so it
// cannot know the way to its own files. It asks for this script one folder up, two folders up, and so on. The one that
// is found knows the way.

const finder = /** @type {HTMLScriptElement} */ (document.currentScript);
const assumed = finder.dataset.root ?? "/";
const actual = new URL("../../", finder.src).pathname;

// A site further up the same host may have this script too. The nearest is ours.
if (!document.documentElement.hasAttribute("data-found")) {
  document.documentElement.toggleAttribute("data-found");
  if (actual !== assumed) {
    for (const link of document.querySelectorAll("[href]")) {
      const address = link.getAttribute("href") ?? "";
      if (address.startsWith(assumed)) link.setAttribute("href", actual + address.slice(assumed.length));
    }
  }
}
