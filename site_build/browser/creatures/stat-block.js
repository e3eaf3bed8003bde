// This module shows a creature's stat block in its fighter's panel, cut afresh from the creature's page.

import { button, element, parts } from "../core/page.js";
import { root } from "../core/site.js";
import { excerptOf, excerptShown, Gone } from "../previews/excerpts.js";

/**
 * @param {HTMLElement} place
 * @param {string} address It is from the site's root, or "" to show nothing.
 */
export async function showStatBlock(place, address) {
  const holder = element("div", {}, "Loading…");
  place.replaceChildren(...(address ? [holder] : []));
  if (!address) return;
  try {
    const { body, url } = await excerptOf(new URL(root.href + address));
    for (const each of parts(body, ".ts-join, .ts-statblock-name")) each.remove();
    holder.replaceChildren(body, element("a", { class: "ts-button", href: url.href }, "Open its page"));
    excerptShown();
  } catch (error) {
    const again = button("Retry", () => showStatBlock(place, address));
    const why = [`${/** @type {Error} */ (error).message} `, again];
    holder.replaceChildren(...(error instanceof Gone ? ["Its stat block is no longer in the book."] : why));
  }
}
