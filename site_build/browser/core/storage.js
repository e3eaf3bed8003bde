// This module keeps small preferences for each site. Two sites on one host share a storage, but not a root.

import { root } from "./site.js";

export const PREFIX = `tableside:${root.pathname}:`;

/** A shelf keeps values in one storage. If the browser refuses that, they last as long as the page does. */
class Shelf {
  /** @type {Map<string, string>} */
  #unsaved = new Map();
  #area;

  /** @param {() => Storage} area */
  constructor(area) {
    this.#area = area;
  }

  /**
   * Return the value, or `fallback` if there is none of the same type.
   * @template T
   * @param {string} key
   * @param {T} fallback
   * @returns {T}
   */
  get(key, fallback) {
    try {
      const value = JSON.parse(this.#unsaved.get(key) ?? this.#area().getItem(PREFIX + key) ?? "null");
      return value?.constructor === Object(fallback).constructor ? value : fallback;
    } catch {
      return fallback;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   * @returns {boolean} The result is true if the value will outlast the page.
   */
  set(key, value) {
    try {
      this.#area().setItem(PREFIX + key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, JSON.stringify(value));
    }
    return !this.#unsaved.has(key);
  }
}

export const device = new Shelf(() => localStorage);
export const tab = new Shelf(() => sessionStorage);
