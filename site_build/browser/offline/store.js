// The store holds what is saved on this device. Pages write it, and the service worker reads it.
// Each site has one cache, with these keys:
//
//   file/DIGEST/TYPE  a file, once, however many versions have it
//   version/ID        a version's list of files
//   current           the id of the newest whole version. Writing this is the update
//   tab/CLIENT        the id of the version that an open page was loaded from
//
// A page and a worker from different releases of Tableside can meet, so this layout may be added to but not changed.

/** @typedef {import("./listing.js").Entry} Entry */
/** @typedef {import("./listing.js").Listing} Listing */

/** @param {Entry} entry */
export const keyOf = ({ digest, type }) => `file/${digest}/${encodeURIComponent(type)}`;

export class Store {
  /** @type {Map<string, Listing>} */
  #listings = new Map();
  #base;

  /** @param {URL} root */
  constructor(root) {
    this.name = `tableside:${root.pathname}`;
    this.#base = `${root.href}.tableside/`;
  }

  /** @param {string} key */
  get(key) {
    return caches.match(this.#base + key, { cacheName: this.name }).catch(() => undefined);
  }

  /**
   * Return the text stored under this key, or "" if there is none.
   * @param {string} key
   */
  async text(key) {
    return (await (await this.get(key))?.text()) ?? "";
  }

  /** @param {string} key @param {Response | string} value */
  async put(key, value) {
    await (await caches.open(this.name)).put(this.#base + key, typeof value === "string" ? new Response(value) : value);
  }

  async keys() {
    const requests = (await caches.has(this.name)) ? await (await caches.open(this.name)).keys() : [];
    return requests.map(({ url }) => url.slice(this.#base.length));
  }

  /** @param {string[]} keys */
  async delete(keys) {
    if (!keys.length) return;
    const cache = await caches.open(this.name);
    await Promise.all(keys.map((key) => cache.delete(this.#base + key)));
  }

  /** @param {string} version */
  async listing(version) {
    if (version && !this.#listings.has(version)) {
      const listing = await (await this.get(`version/${version}`))?.json().catch(() => undefined);
      if (listing) this.#listings.set(version, listing);
    }
    return this.#listings.get(version);
  }
}
