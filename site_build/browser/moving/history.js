// This module keeps a page's state on its entry in the browser's history, so that the page is as it was after Back,
// Forward or a reload.

/**
 * This copy of the entry's state is kept since Material's `navigation.tracking` empties the entry.
 * @type {Record<string, any>}
 */
let kept = { ...history.state };

addEventListener("popstate", () => {
  kept = { ...history.state };
});

/**
 * Return what was remembered under this key on the current entry, or undefined on a fresh visit.
 * @param {string} key
 */
export function recall(key) {
  return history.state?.[key] ?? kept[key];
}

/**
 * Keep a value on the current entry, for `recall` to find.
 * @param {string} key
 * @param {unknown} value Anything that JSON could hold.
 */
export function remember(key, value) {
  kept = { ...kept, ...history.state, [key]: value };
  try {
    history.replaceState(kept, "");
  } catch {
    // Safari refuses a burst of these. The next one writes this too.
  }
}

/**
 * Add an entry to the history.
 * @param {Record<string, unknown>} state
 * @param {string | URL} url
 * @param {boolean} replace Whether it takes the current entry's place.
 */
export function enter(state, url, replace) {
  kept = state;
  history[replace ? "replaceState" : "pushState"](state, "", url);
}
