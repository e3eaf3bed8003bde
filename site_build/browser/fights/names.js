// This module tells fighters of one name apart, by numbering them.

/** Return a name without the number that tells it from its namesakes. @param {string} name */
export const unnumbered = (name) => name.replace(/ \d+$/, "");

/**
 * Return a name, with a number after it if it is taken.
 * @param {string} wanted
 * @param {Set<string>} taken
 */
export function unusedName(wanted, taken) {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${unnumbered(wanted)} ${number}`;
  return name;
}
