// Characters reach the calculators. The script for sheets and fights is loaded only by a page that has one.

import { ApplyElement } from "../calculators/apply.js";
import { FillElement } from "../calculators/fill.js";
import { button, define, element, onPage } from "../core/page.js";
import { built } from "../core/site.js";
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

if (built.sheets) {
  define("ts-fill", FillElement);
  define("ts-apply", ApplyElement);
  onPage(loadSheets);
}
