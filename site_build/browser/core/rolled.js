// This module holds the shape in which Python says what was rolled, and the event that carries it up the page.

/**
 * This is what one roll came to. calculators/rolled.py is the same type, and describes each member.
 * @typedef {{label: string, dice: string, total: number, is_amount: boolean}} Rolled
 */

/** @typedef {{rolled?: Rolled[]}} RolledReply A reply to a tapped roll, a calculator or an action has this shape. */

/**
 * Tell a running fight what a roll's card now shows. A calculator does so by its own event, with the same detail.
 * @param {HTMLElement} place
 * @param {RolledReply} reply
 */
export function tellRolled(place, reply) {
  place.dispatchEvent(new CustomEvent("tableside:rolled", { bubbles: true, detail: reply }));
}
