// This module words the times in the lists of characters and fights.

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Return words such as ", changed 1 Jan 2027, 20:00", or "" if the time is no real one. @param {string} what */
export const when = (what, time = 0) => (time > 0 && time < 8e15 ? `, ${what} ${WHEN.format(time)}` : "");
