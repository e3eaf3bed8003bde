// The finder starts the search worker, feeds it the names and then the text, and asks it questions.

import { fetchBytes, startWorker } from "../core/files.js";
import { built } from "../core/site.js";

/**
 * @typedef {import("../workers/search/messages.js").Request} Request
 * @typedef {import("../workers/search/messages.js").Answer} Answer
 */

const DOWNLOADS_AT_ONCE = 3;

export class Finder {
  /** This is true once all of the index that could be loaded has been. */
  isSettled = false;
  /**
   * This says why some of the index is missing. The rest is still searched.
   * @type {Error | undefined}
   */
  fault;
  /** @type {Map<number, { resolve: (reply: any) => void, reject: (error: Error) => void }>} */
  #awaited = new Map();
  #sent = 0;
  /** @type {Error | undefined} */
  #stopped;
  #named;
  #worker = startWorker(
    built.search.worker,
    ({ id, reply, error }) => {
      if (error) this.#awaited.get(id)?.reject(new Error(error));
      else this.#awaited.get(id)?.resolve(reply);
      this.#awaited.delete(id);
    },
    (error) => this.stop(error),
  );

  /**
   * @param {string} first The book whose text to load first.
   * @param {() => void} onSettled
   */
  constructor(first, onSettled) {
    this.#named = this.#loadNames(first);
    this.#named.then(async (paths) => {
      const downloads = Array.from({ length: DOWNLOADS_AT_ONCE }, () => this.#loadText(paths));
      await Promise.all(downloads);
      this.isSettled = true;
      onSettled();
    });
  }

  /**
   * @param {string} query
   * @param {string} book
   * @param {number} most
   * @returns {Promise<Answer>}
   */
  async find(query, book, most) {
    await this.#named;
    return this.#send({ kind: "query", query, book, most, isWhole: this.isSettled && !this.fault });
  }

  stop(why = new Error("Search was stopped.")) {
    this.fault = this.#stopped = why;
    this.#worker.stop();
    for (const { reject } of this.#awaited.values()) reject(why);
  }

  /**
   * Feed every book's names to the worker, and return the paths of the text's files, with the `first` book's in front.
   * @param {string} first
   */
  async #loadNames(first) {
    /** @type {string[]} */
    const paths = [];
    const books = Object.entries(built.search.shelves).map(([book, title]) => ({
      book,
      title,
      download: this.#download(`${book}/names.bin`),
    }));
    // Books are fed one at a time, so that ties fall the same way whichever file arrives first.
    for (const { book, title, download } of books) {
      const bytes = await download;
      const shards = bytes && (await this.#feed({ kind: "names", book, title, bytes }));
      const texts = Array.from({ length: shards ?? 0 }, (_, shard) => `${book}/text-${shard}.bin`);
      paths.splice(book === first ? 0 : paths.length, 0, ...texts);
    }
    return paths;
  }

  /** @param {string[]} paths Shared with the other downloads. */
  async #loadText(paths) {
    for (let path = paths.shift(); path && !this.#stopped; path = paths.shift()) {
      const bytes = await this.#download(path);
      if (bytes) await this.#feed({ kind: "text", bytes });
    }
  }

  /**
   * Download a file of the index. Its name never changes, so the browser's copy must be checked.
   * @param {string} path
   */
  #download(path) {
    return fetchBytes(`${built.search.folder}/${path}`, { cache: "no-cache" }).catch(this.#note);
  }

  /** @param {Request} request */
  #feed(request) {
    return this.#send(request).catch(this.#note);
  }

  /** @param {Error} error */
  #note = (error) => {
    this.fault ??= error;
  };

  /** @param {Request} request @returns {Promise<any>} */
  #send(request) {
    return new Promise((resolve, reject) => {
      if (this.#stopped) return reject(this.#stopped);
      this.#awaited.set(++this.#sent, { resolve, reject });
      this.#worker.post({ id: this.#sent, ...request });
    });
  }
}
