// This module decides what becomes of each character in an imported file. It writes nothing itself.
//
// Two versions of one character become one if no field was changed on both sides. Otherwise they are rivals, and both
// are kept: the one changed last has the character's id, and so their place in fights, on every device alike.

import { everyCharacter, readingsFor, withLedger } from "./characters.js";
import { mergedFields } from "./field-history.js";
import { ledgerOf, mergedLedger } from "./ledger.js";
import { alike, canonical, fingerprint } from "./shapes.js";
import { gist } from "./versions.js";

/** @typedef {import("./shapes.js").Character} Character */
/**
 * @typedef {object} Fate
 * @property {"added" | "same" | "older" | "updated" | "restored" | "rivals"} is What happened to the file's character.
 * @property {Character} theirs The character as the file has it.
 * @property {Character} kept The character on this device that now holds it.
 * @property {Character} [mine] The character of the same id as this device had it.
 * @property {Character} [other] The rival that is kept beside the file's version.
 */

export class CharacterMerge {
  /** These are the records to write, by id. @type {Map<string, Character>} */
  changed = new Map();
  /** @type {Fate[]} */
  fates = [];
  /** A damaged record is here as null, so that its id is not written over. */
  #here = new Map(everyCharacter());
  /** This holds the id of a character that this device had, by what their sheet shows. @type {Map<string, string>} */
  #twins = new Map();
  #isWhole;

  /**
   * @param {Character[]} characters
   * @param {Set<string | undefined>} fighting The ids that the file's fights refer to.
   * @param {boolean} isWhole Whether the file is all that a device held, rather than one character sent on.
   */
  constructor(characters, fighting, isWhole) {
    this.#isWhole = isWhole;
    const mine = [...this.#here.values()].flatMap((each) => each ?? []);
    for (const each of [...mine, ...mine.filter(({ deleted }) => !deleted)]) this.#twins.set(this.#gist(each), each.id);
    // A rival that the file has already set aside comes first, so that it is not set aside a second time here.
    const asides = characters.filter(({ versionOf }) => versionOf);
    const rest = characters.filter(({ versionOf }) => !versionOf);
    const [known, unknown] = [
      rest.filter(({ id }) => this.#here.has(id)),
      rest.filter(({ id }) => !this.#here.has(id)),
    ];
    for (const theirs of [...asides, ...known, ...unknown])
      this.fates.push(this.#take(theirs, fighting.has(theirs.id)));
  }

  /**
   * @param {Character} theirs
   * @param {boolean} isFighting
   * @returns {Fate}
   */
  #take(theirs, isFighting) {
    const mine = this.#here.get(theirs.id);
    if (mine) {
      const both = this.#merged(mine, theirs);
      return both ? this.#update(mine, theirs, both) : this.#rivals(mine, theirs);
    }
    if (this.#here.has(theirs.id)) return this.#setAside(theirs);
    // A fighter finds their sheet by its id, so a twin under another id will not do for them.
    const twin = isFighting || theirs.versionOf ? null : this.#twinOf(theirs);
    return twin ? this.#update(twin, theirs, twin) : { is: "added", theirs, kept: this.#keep(theirs) };
  }

  /**
   * Keep the one version that two have become.
   * @param {Character} mine
   * @param {Character} theirs
   * @param {Character} both
   * @returns {Fate}
   */
  #update(mine, theirs, both) {
    const kept = this.#keep({ ...both, deleted: mine.deleted && theirs.deleted });
    if (mine.deleted && !kept.deleted) return { is: "restored", theirs, kept, mine };
    if (this.#gist(kept) !== this.#gist(mine)) return { is: "updated", theirs, kept, mine };
    return { is: this.#gist(kept) === this.#gist(theirs) ? "same" : "older", theirs, kept, mine };
  }

  /**
   * Keep two versions that cannot become one. Each takes the other's changes and losses wherever they do not clash.
   * @param {Character} mine
   * @param {Character} theirs
   * @returns {Fate}
   */
  #rivals(mine, theirs) {
    const areRelated = this.#areRelated(mine, theirs);
    const [ours, yours] = areRelated ? [informed(mine, theirs), informed(theirs, mine)] : [mine, theirs];
    if (areRelated && isLater(theirs, mine)) {
      const { kept: other } = this.#setAside(ours);
      return { is: "rivals", theirs, kept: this.#keep(yours), mine, other };
    }
    const other = this.#keep(ours);
    const aside = this.#setAside(yours);
    const isNews = aside.is === "added" || this.#gist(other) !== this.#gist(mine);
    return isNews ? { is: "rivals", theirs, kept: aside.kept, mine, other } : aside;
  }

  /**
   * Keep a version under another id, unless a character that is here already holds it.
   * @param {Character} version
   * @returns {Fate}
   */
  #setAside(version) {
    for (const earlier of this.#here.values()) {
      const both = earlier?.versionOf === version.id && this.#merged(earlier, version);
      // A rival that has been deleted stays so, unless this version adds to it.
      if (both) return this.#update(earlier, alike(both.inputs, earlier.inputs) ? both : version, both);
    }
    const twin = this.#twinOf(version);
    if (twin && twin.id !== version.id) return this.#update(twin, version, twin);
    let id = fingerprint(version.id + canonical([version.inputs, version.edits]));
    while (this.#here.has(id)) id = fingerprint(id);
    return { is: "added", theirs: version, kept: this.#keep(asVersion(version, id)) };
  }

  /**
   * Return the version that has the changes of both, or null if they are rivals.
   * @param {Character} mine
   * @param {Character} theirs
   */
  #merged(mine, theirs) {
    const [{ fields, hasClash }, ledger] = [mergedFields(mine, theirs), mergedLedger(ledgerOf(mine), ledgerOf(theirs))];
    if (hasClash || !ledger || !this.#areRelated(mine, theirs)) return null;
    const changed = Math.max(mine.changed ?? 0, theirs.changed ?? 0) || undefined;
    const { rulings, received, deleted, ...unknown } = theirs;
    return withLedger({ ...unknown, ...mine, ...fields, changed }, ledger);
  }

  /**
   * Say whether two characters may exchange changes. One sent on alone must show what its sender saw, so its rulings
   * must match. A backup is of the same characters, whatever has been ruled since.
   * @param {Character} one
   * @param {Character} other
   */
  #areRelated(one, other) {
    return one.sheet === other.sheet && (this.#isWhole || alike(readingsFor(one), readingsFor(other)));
  }

  /** @param {Character} character */
  #gist(character) {
    return gist(character, !this.#isWhole);
  }

  /** Return a character that this device had, and still has, with the same sheet. @param {Character} character */
  #twinOf(character) {
    const twin = this.#here.get(this.#twins.get(this.#gist(character)) ?? "");
    return twin && this.#gist(twin) === this.#gist(character) ? twin : null;
  }

  /** @param {Character} character */
  #keep(character) {
    const before = this.#here.get(character.id);
    if (canonical(before) !== canonical(character)) this.changed.set(character.id, character);
    this.#here.set(character.id, character);
    return character;
  }
}

/**
 * Return a character with all of its rival's changes and losses that do not clash with its own.
 * @param {Character} character
 * @param {Character} rival
 */
function informed(character, rival) {
  const ledger = mergedLedger(ledgerOf(character), ledgerOf(rival)) ?? ledgerOf(character);
  return withLedger({ ...character, ...mergedFields(character, rival).fields }, ledger);
}

/**
 * Return a version of a character under another id, to be listed after the character itself.
 * @param {Character} character
 * @param {string} id
 * @returns {Character}
 */
export const asVersion = (character, id) => ({ ...character, id, versionOf: character.id, received: Date.now() });

/**
 * Say whether the file's version was changed after this device's. A file that was edited by hand was not.
 * @param {Character} theirs
 * @param {Character} mine
 */
function isLater(theirs, mine) {
  if (Boolean(theirs.deleted) !== Boolean(mine.deleted)) return Boolean(mine.deleted);
  if (theirs.changed !== mine.changed) return (theirs.changed ?? 0) > (mine.changed ?? 0);
  return canonical(theirs.edits ?? {}) > canonical(mine.edits ?? {});
}
