// This module warns that on an iPhone or iPad the Home Screen app has a storage of its own. No page hears of an
// install, so the warning is given beforehand.

import { element, onPage } from "../core/page.js";
import { built } from "../core/site.js";
import { CHARACTER } from "../saved/characters.js";
import { keys } from "../saved/records.js";

const { standalone } = /** @type {{ standalone?: boolean }} */ (navigator);
const isApple = standalone !== undefined || /iPhone|iPad/.test(navigator.userAgent);

const APART = "It cannot see what is saved in the browser. Open it once while connected, so that it saves the site.";
const HOW =
  " To bring your characters and fights, tap Export all on the browser's Characters page, then Import on the app's.";

/**
 * Return a list that holds the advice as a fold, or an empty list if there is nothing to say on this device.
 * @param {boolean} isOpen
 */
export function homeScreenAdvice(isOpen) {
  if (!isApple || (standalone && keys(CHARACTER).length)) return [];
  const title = element("summary", {}, `${standalone ? "This" : "A"} Home Screen app starts empty`);
  const fold = element("details", { class: "ts-home-screen" }, title, element("p", {}, APART, built.sheets ? HOW : ""));
  fold.open = isOpen || Boolean(standalone);
  return [fold];
}

onPage(() => {
  if (!document.querySelector("article .ts-home-screen")) {
    document.querySelector("ts-characters")?.before(...homeScreenAdvice(false));
  }
});
