// This module draws the list of a book's fights, in which the GM names the one in play, makes another ahead, switches
// between them and erases those that are done with.

import { announce, button, element, part } from "../core/page.js";
import { newId } from "../saved/records.js";
import { when } from "../saved/times.js";
import { everyFight, FightLog, figure, play } from "./fight-log.js";
import { isTyping, recordTyping } from "./typing.js";

const MOST_NAMED = 4;

export class FightList {
  #name;
  #place;
  #endedPlace;
  #log;

  /**
   * @param {HTMLElement} place The <details> for the prepared fights.
   * @param {HTMLElement} endedPlace The <details> for those that have ended.
   * @param {FightLog} log
   */
  constructor(place, endedPlace, log) {
    this.#endedPlace = endedPlace;
    this.#place = place;
    this.#log = log;
    this.#name = /** @type {HTMLInputElement} */ (part(place, "input"));
    for (const each of [place, endedPlace]) each.addEventListener("toggle", () => this.draw());
    this.#name.addEventListener("input", () => this.#rename());
    part(place, "[data-new]").addEventListener("click", () => this.#add());
    part(endedPlace, "[data-erase-ended]").addEventListener("click", () => {
      const ended = this.#ended();
      this.#erase(
        ended,
        ended.length > 1 ? `these ${ended.length} ended fights and their logs` : "the ended fight and its log",
      );
    });
  }

  /** Say whether the lists show anything that a change to the fight in play can alter. */
  get isOpen() {
    return this.#place.hasAttribute("open");
  }

  draw() {
    const { title } = this.#log.state;
    if (!isTyping() && this.#name.value.trim() !== title) this.#name.value = title;
    const ended = this.#ended();
    this.#fill(
      this.#place,
      this.#fights().filter((fight) => !ended.includes(fight)),
    );
    this.#fill(this.#endedPlace, ended);
    this.#endedPlace.hidden = !ended.length;
  }

  /** Return the book's fights. The one in play is among them even if nothing of it is saved yet. */
  #fights() {
    const saved = everyFight(this.#log.book);
    return saved.some(({ key }) => key === this.#log.key) ? saved : [...saved, this.#log];
  }

  /** Return the ended fights, other than the one in play, with the latest first. */
  #ended() {
    const ended = this.#fights().filter(({ key, state }) => state.isOver && key !== this.#log.key);
    return ended.sort((one, other) => other.state.endings[0].at - one.state.endings[0].at);
  }

  /**
   * Fill one list, if it is open. Fights that have the same name are numbered.
   * @param {HTMLElement} list
   * @param {FightLog[]} fights
   */
  #fill(list, fights) {
    if (!list.hasAttribute("open")) return;
    const titles = fights.map(({ state }) => state.title || "Unnamed fight");
    const rows = fights.map((fight, place) => {
      const number = titles.slice(0, place + 1).filter((title) => title === titles[place]).length;
      return this.#row(fight, number > 1 ? `${titles[place]} (${number})` : titles[place]);
    });
    const items = part(list, "ul");
    // A row that is replaced between a press and its release would miss the tap.
    const drawn = JSON.stringify([this.#log.key, ...fights.map(({ key }, place) => key + rows[place].textContent)]);
    if (items.dataset.drawn !== drawn) items.replaceChildren(...rows);
    items.dataset.drawn = drawn;
  }

  /**
   * @param {FightLog} fight
   * @param {string} title
   */
  #row(fight, title) {
    const { key, last } = fight;
    const lines = [whoIsIn(fight), ...(last ? [`Last: ${last.text ?? "a change"}${when("on", last.at)}`] : [])];
    const label = [element("b", {}, title), ...lines.map((line) => element("small", {}, line))];
    const open = element("button", { type: "button" }, ...label);
    if (key === this.#log.key) open.ariaCurrent = "true";
    open.addEventListener("click", () => {
      if (key !== this.#log.key) play(key);
      for (const list of [this.#place, this.#endedPlace]) list.removeAttribute("open");
      part(this.#place, "summary").focus({ preventScroll: true });
      scrollTo(0, 0);
      announce(`${title} is in play`);
    });
    const erase = button("Erase", () => this.#erase([fight], `“${title}” and its log`));
    return element("li", {}, open, ...(fight.entries.length ? [erase] : []));
  }

  /**
   * @param {FightLog[]} fights
   * @param {string} words What the reader is asked about.
   */
  #erase(fights, words) {
    if (!confirm(`Erase ${words} for good?`)) return;
    const { key, book } = this.#log;
    for (const fight of fights) fight.erase();
    const isInPlay = fights.some((fight) => fight.key === key);
    if (isInPlay) play(everyFight(book).find(({ state }) => !state.isOver)?.key ?? key);
    this.draw();
  }

  #add() {
    const fights = this.#fights().filter(({ entries }) => entries.length);
    let number = fights.filter(({ state }) => !state.isOver).length + 1;
    while (fights.some(({ state }) => state.title === `Fight ${number}`)) number++;
    const made = new FightLog(`${this.#log.book}.${newId()}`);
    made.record(naming(`Fight ${number}`), [{ title: `Fight ${number}` }]);
    play(made.key);
    this.#name.focus();
    this.#name.select();
  }

  #rename() {
    const title = this.#name.value.trim();
    recordTyping(this.#log, "title", naming(title), { title });
  }
}

/** Return the log's line for a new name. @param {string} title */
const naming = (title) => (title ? `The fight is named ${title}` : "The fight has no name");

/** Name a fight's first few fighters, with the first counter of any who are not at full. @param {FightLog} fight */
function whoIsIn(fight) {
  const { fighters, isOver } = fight.state;
  const names = [...fighters].slice(0, MOST_NAMED).map(([id, { counters }]) => {
    const { now = 0, full = now } = counters.get(fight.counters[0]?.[0]) ?? {};
    return now === full ? fight.nameOf(id) : `${fight.nameOf(id)} (${figure(now)} of ${figure(full)})`;
  });
  const more = fighters.size > MOST_NAMED ? ` and ${fighters.size - MOST_NAMED} more` : "";
  const who = names.join(", ") + more;
  if (isOver) return who ? `Ended: ${who}` : "Ended";
  return who || "Nobody yet";
}
