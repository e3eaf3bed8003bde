// What the roll card and the table's bar share: asking Python, and asking the reader for a word's number.

import { ask, restart, start } from "../core/engine.js";

/** The reader is about to roll, so Python may as well be on its way. */
export const warmUp = () => start(["dice"]);

/**
 * Python's reply, a failure in the shape of a refusal, or null if the same asker has asked again since.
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
