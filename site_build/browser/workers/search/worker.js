// This worker runs search off the page's thread. The page fetches the files, since from file:// only it can.
// messages.d.ts has what they say to each other.

import { Library } from "./library.js";
import { isSmall, readingsOf } from "./query.js";
import { ranked } from "./ranking.js";
import { describer } from "./snippets.js";

/** Text is indexed for this long at a time, so that a query never waits for a whole file. */
const SLICE_MS = 15;

const library = new Library();

/** @param {Uint8Array<ArrayBuffer>} bytes */
function unpack(bytes) {
  const plain = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(plain).json().catch(() => {
    throw new Error("A file of the search index arrived damaged or incomplete.");
  });
}

/** @param {import("./messages.js").Request} request */
async function answer(request) {
  if (request.kind === "query") return search(request);
  const content = await unpack(request.bytes);
  if (request.kind === "names") {
    library.addNames(request.book, request.title, content.pages);
    return content.shards;
  }
  let rested = performance.now();
  for (const [url, texts] of Object.entries(content)) {
    library.addText(url, texts);
    if (performance.now() - rested < SLICE_MS) continue;
    await new Promise((resume) => setTimeout(resume));
    rested = performance.now();
  }
}

/**
 * @param {import("./messages.js").Request & { kind: "query" }} request
 * @returns {import("./messages.js").Answer}
 */
function search({ query, book, most, isWhole }) {
  const readings = readingsOf(library, query, isWhole);
  const matches = ranked(library, readings, book);
  const { inNames, inText } = library;
  /** @param {string} word */
  const isAbsent = (word) => [inNames, inText].every((words) => !words.has(word) && !words.completions(word).length);
  const isRewritten = readings.slice(1).some(({ terms }) => terms.every(({ word }) => inNames.has(word)));
  const words = isWhole && !isRewritten ? readings[0].terms.map((term) => term.word) : [];
  return {
    hits: matches.slice(0, most).map(describer(readings)),
    total: matches.length,
    unknown: words.filter((word) => !isSmall(word) && isAbsent(word)),
  };
}

addEventListener("message", ({ data }) => {
  answer(data).then(
    (reply) => postMessage({ id: data.id, reply }),
    (error) => postMessage({ id: data.id, error: error.message }),
  );
});
