// What a character carries besides its fields, said above its sheet: its sender's rulings, and losses from a fight.

import { notify } from "../core/notices.js";
import { button, element, parts } from "../core/page.js";
import { fightOf, figure } from "../fights/fight-log.js";
import { bookOf, readingsFor } from "../saved/characters.js";

/** @typedef {import("../saved/shapes.js").Character} Character */

/**
 * @param {HTMLElement} sheet whose switches are set as the character is worked out
 * @param {Character} character
 * @param {(changes: Pick<Character, "rulings" | "losses">) => void} change
 * @returns {HTMLElement[]}
 */
export function noticesFor(sheet, character, change) {
  const { rulings = {}, losses = {} } = character;
  /** @type {(words: string, label: string, key: "rulings" | "losses", done: string) => HTMLElement} */
  const line = (words, label, key, done) => {
    const drop = () => {
      change({ [key]: {} });
      const undo = button("Undo", () => {
        change({ [key]: character[key] });
        undo.parentElement?.remove();
      });
      notify(done, undo);
    };
    return element("p", {}, words, button(label, drop));
  };

  const mine = readingsFor({ sheet: character.sheet });
  const theirs = parts(sheet, "[data-ruling]").flatMap((group) => {
    const [id, chosen] = [group.dataset.ruling ?? "", parts(group, "input:checked")[0]];
    if (chosen?.getAttribute("value") !== rulings[id] || rulings[id] === mine[id]) return [];
    const question = group.querySelector("legend")?.lastChild?.textContent?.trim();
    return `${question} ${chosen.parentElement?.textContent?.trim()}.`;
  });
  const log = fightOf(bookOf(character.sheet));
  const lost = Object.entries(losses).map(([counter, amount]) => `${log.labelOf(counter)} ${figure(-amount)}`);
  const ruled = `Under its sender's ruling, not yours. ${theirs.join(" ")}`;
  return [
    ...(theirs.length ? [line(ruled, "Use mine", "rulings", "It is now under your rulings.")] : []),
    ...(lost.length ? [line(`Carries from a fight: ${lost.join(", ")}.`, "Recover", "losses", "Recovered.")] : []),
  ];
}
