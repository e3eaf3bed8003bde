// This module asks Python to roll, for a roll's card and a table's bar alike.

import { ask, restart, start } from "../core/engine.js";

/** Start loading Python, since the reader is about to roll. */
export const warmUp = () => start(["dice"]);

/**
 * Return Python's reply, a failure in the shape of a refusal, or null if the same asker has asked again since.
 * @param {object} message
 * @param {object} asker
 */
export async function askDice(message, asker) {
  // Each new roll is also a retry.
  restart();
  try {
    return await ask(["dice"], message, asker);
  } catch (error) {
    return { ok: false, error: { message: `${error instanceof Error ? error.message : error} Roll again to retry.` } };
  }
}
