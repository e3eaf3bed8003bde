// This module stands in for as much of a browser as the saved records need. Import it before them.

export class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

Object.assign(globalThis, {
  localStorage: new Storage(),
  document: Object.assign(new EventTarget(), { currentScript: { src: "https://keep.test/assets/tableside/x.js" } }),
  addEventListener() {},
  removeEventListener() {},
  tablesideBuilt: {
    books: { keep: { title: "Keep" } },
    sheets: {
      kinds: { "keep.hero": { packs: [], samples: [], rulings: {} } },
      counters: { keep: [["hp", "HP", true]] },
    },
  },
});
