// This module records what is typed into a fight. An entry is never rewritten, so one for every keystroke would fill
// the storage. The first keystroke is recorded at once, and the rest at each pause or as soon as anything else happens.

import { FightLog } from "./fight-log.js";

const PAUSE_MS = 700;

/** This records what has been typed since the last entry. @type {(() => void) | null} */
let waiting = null;
/** This is the field being typed in, with its first entry and its latest. */
let run = { field: "", first: "", latest: "" };
let timer = 0;
let isRecording = false;

/** Say whether a form has newer text than the log, or is the source of its newest, and so must not be redrawn. */
export const isTyping = () => waiting !== null || isRecording;

/**
 * Record a field's new text, now or soon. All the entries for one spell of typing are one step for Undo.
 * @param {FightLog} log
 * @param {string} field Any text that tells this field from all others.
 * @param {string} text The line for the log.
 * @param {import("../saved/shapes.js").Change} change
 */
export function recordTyping(log, field, text, change) {
  if (field !== run.field) finishTyping();
  const { key } = log;
  waiting = () => {
    const continues = field === run.field && log.last?.id === run.latest ? run.first : undefined;
    // Another tab may have put another fight in play meanwhile.
    const { id } = (log.key === key ? log : new FightLog(key)).record(text, [change], { continues });
    run = { field, first: continues ?? id, latest: id };
  };
  if (field !== run.field) return recordWaiting();
  clearTimeout(timer);
  timer = setTimeout(recordWaiting, PAUSE_MS);
}

function recordWaiting() {
  const record = waiting;
  waiting = null;
  isRecording = true;
  record?.();
  isRecording = false;
}

/** Record whatever is waiting, and make the next keystroke a new step. */
export function finishTyping() {
  recordWaiting();
  run = { field: "", first: "", latest: "" };
}

for (const type of ["change", "focusout", "click", "visibilitychange", "pagehide"]) {
  addEventListener(type, finishTyping, { capture: true });
}
