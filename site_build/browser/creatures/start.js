// This module lets a book's creatures join its fight, and a roll be taken off a fighter. The code for each is loaded
// when it is first wanted.

import { define, delegate } from "../core/page.js";
import { built } from "../core/site.js";
import { keys } from "../saved/records.js";

const bar = () => import("./join-bar.js");

class CreatureElement extends HTMLElement {
  connectedCallback() {
    // A failure is reported if the button is pressed.
    bar().then(({ drawBar }) => drawBar(this), console.warn);
  }
}

if (built.sheets?.bestiaries.length) {
  define("ts-creature", CreatureElement);
  delegate("click", ".ts-join > button", (pressed) => {
    bar().then(
      ({ add }) => add(/** @type {HTMLElement} */ (pressed.closest("ts-creature"))),
      (error) => alert(error.message),
    );
  });
  for (const type of ["tableside:rolled", "tableside:answered"]) {
    document.addEventListener(type, (event) => {
      const { target, detail } = /** @type {CustomEvent} */ (event);
      if (!(target instanceof HTMLElement && keys("fight:").length)) return;
      import("./harm.js").then(({ offerHarm }) => offerHarm(target, detail), console.warn);
    });
  }
}
