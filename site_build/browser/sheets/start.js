// This module starts what every page needs of characters: the rows that fill a calculator and apply its result. The
// script for sheets and fights is loaded only by a page that has one.

import { ApplyElement } from "../calculators/apply.js";
import { ANSWERED } from "../calculators/calculator.js";
import { FillElement } from "../calculators/fill.js";
import { button, define, element, onPage } from "../core/page.js";
import { built } from "../core/site.js";
import { fightOf } from "../fights/fight-log.js";
import "./removed-rows.js";

let isWanted = false;

function loadSheets() {
  const place = document.querySelector("ts-sheet, ts-characters, ts-fight");
  if (isWanted || !place) return;
  isWanted = true;
  import("./elements.js").catch(() => {
    isWanted = false;
    const retry = button("Retry", () => {
      notice.remove();
      loadSheets();
    });
    const notice = element("p", { role: "alert" }, "This page's script could not be loaded. Nothing is lost. ", retry);
    place.before(notice);
  });
}

/**
 * A calculator fills from the fight, so the fight follows its sheets here too, once Python is running.
 * @param {Event} event
 */
function catchUpBeside({ target }) {
  const isFilled = target instanceof HTMLElement && target.querySelector("ts-fill, ts-apply");
  const log = isFilled && fightOf(target.dataset.book ?? "");
  if (!(log && [...log.fighters.values()].some(({ source }) => source))) return;
  // The calculator itself reports a Python that has failed, and its next answer tries this again.
  import("../fights/catching-up.js").then(({ catchUp }) => catchUp(log)).catch(console.warn);
}

if (built.sheets) {
  define("ts-fill", FillElement);
  define("ts-apply", ApplyElement);
  onPage(loadSheets);
  document.addEventListener(ANSWERED, catchUpBeside);
}
