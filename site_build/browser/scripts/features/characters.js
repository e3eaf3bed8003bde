// Characters reach the calculators. The script for sheets and fights is loaded only by a page that has one.

import { urlOf } from "../files.js";
import { button, define, element, onPage } from "../page.js";
import { ApplyElement } from "../saved/apply.js";
import { FillElement } from "../saved/fill.js";
import { built } from "../site.js";

let isWanted = false;

function loadSheets() {
  const place = document.querySelector("ts-sheet, ts-characters, ts-fight");
  if (isWanted || !place) return;
  isWanted = true;
  const script = element("script", { src: urlOf(built.sheets.script) });
  script.addEventListener("error", () => {
    isWanted = false;
    const retry = button("Retry", () => {
      notice.remove();
      loadSheets();
    });
    const notice = element("p", { role: "alert" }, "This page's script could not be loaded. Nothing is lost. ", retry);
    place.before(notice);
  });
  document.head.append(script);
}

if (built.sheets) {
  define("ts-fill", FillElement);
  define("ts-apply", ApplyElement);
  onPage(loadSheets);
}
