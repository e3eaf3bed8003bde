// This module says where this site is, and what the build told it.

const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);

/** The site's root is taken from this script's address, so that one build works under any host, port or path. */
export const root = new URL("../../", src);

/** This is the script's path from the root. It changes with any of the site's code. */
export const script = new URL(src).pathname.slice(root.pathname.length);

/** This is true when the site was opened from a file, with no server. */
export const portable = root.protocol === "file:";

/**
 * This is what the build wrote ahead of this script, by feature.
 * @type {import("./built.js").Built}
 */
export const built = /** @type {any} */ (globalThis).tablesideBuilt;

/** This is true when Python and search come as scripts, as they do in the zip, even on a host. */
export const asScripts = portable || built.isPacked;
