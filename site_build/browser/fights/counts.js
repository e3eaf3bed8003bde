// This module holds the arithmetic of one fighter's counter, such as their Hits.
//
// A counter is kept as separate parts, and each kind of change writes only its own part. So a hit on one device and a
// new maximum, a typed figure or a changed sheet on another all count, whichever the two clocks put first.

/**
 * @typedef {object} Count
 * @property {number} now The figure on show, which is `full − brought + sum + offset`.
 * @property {number} [full] It is missing until someone gives the counter a value.
 * @property {number} brought The loss that the fighter brought from earlier fights.
 * @property {number} sum The total of every loss and gain in this fight.
 * @property {number} offset The amount by which the last Set moved the figure from what the other parts give.
 * @property {boolean} isTouched Whether anything has been lost, gained or set in this fight.
 * @property {boolean} isSet Whether its figure has been typed with Set.
 */

/** @type {Count} */
export const BLANK = { now: 0, brought: 0, sum: 0, offset: 0, isTouched: false, isSet: false };

/**
 * Return the counter as a change leaves it.
 * @param {Count | undefined} before
 * @param {import("../saved/shapes.js").Change} change
 * @returns {Count}
 */
export function counted(before, { by, to, full, brought, offset }) {
  const count = { ...(before ?? BLANK) };
  count.full = full ?? count.full ?? to;
  count.brought = brought ?? count.brought;
  count.offset = offset ?? count.offset;
  count.sum += by ?? 0;
  const isStart = !count.isTouched && (!before || full !== undefined);
  if (to !== undefined && isStart) count.brought = Number(count.full) - to;
  else if (to !== undefined) count.offset = offsetFor(count, to);
  if (!isStart && (to ?? offset) !== undefined) count.isSet = true;
  if (by !== undefined || count.isSet) count.isTouched = true;
  count.now = (count.full ?? 0) - count.brought + count.sum + count.offset;
  return count;
}

/**
 * Say whether a counter only tallies what is lost, because nobody has given it a figure to lose from. One that begins
 * with a gain counts up from nothing.
 * @param {Count} count
 * @param {boolean} wasTally
 */
export const isTally = ({ full, isSet, sum }, wasTally) => full === undefined && !isSet && (wasTally || sum <= 0);

/**
 * Return the offset that makes a counter show this figure.
 * @param {Count} count
 * @param {number} figure
 */
export const offsetFor = ({ full = 0, brought, sum }, figure) => figure - (full - brought + sum);

/**
 * Return what this fight has cost a counter. It is negative after healing, though never by more than was brought.
 * @param {Count} count
 */
export const lostIn = ({ full = 0, now, brought }) => Math.max(0, full - now) - brought;
