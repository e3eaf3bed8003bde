// These functions download the runtime's gzipped files, and unpack them as they arrive. Unpacking checks their length
// and checksum.

/**
 * A download is a file on the server, or what came of it if the page had to fetch it for us.
 * @typedef {{ path: string, url: string, cache: RequestCache, bytes?: Uint8Array<ArrayBuffer>, fault?: string }} Download
 */

/** This error's message is fit to show to a player. */
export class Explained extends Error {}

/** @param {Download} download @param {() => void} onProgress */
export function compile(download, onProgress) {
  return read(download, onProgress, (stream) =>
    WebAssembly.compileStreaming(new Response(stream, { headers: { "content-type": "application/wasm" } })),
  );
}

/**
 * @param {Download} download @param {() => void} onProgress
 * @returns {Promise<import("./interpreter.js").File[]>}
 */
export async function unpack(download, onProgress) {
  const bytes = new Uint8Array(await read(download, onProgress, (stream) => new Response(stream).arrayBuffer()));
  let end = bytes.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return index.map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
}

/**
 * @template T
 * @param {Download} download @param {() => void} onProgress @param {(stream: ReadableStream) => Promise<T>} consume
 */
async function read({ path, url, cache, bytes, fault }, onProgress, consume) {
  if (fault) throw new Explained(fault);
  const name = path.slice(path.lastIndexOf("/") + 1);
  const response = bytes
    ? new Response(bytes)
    : await fetch(url, { cache }).catch(() => {
        throw new Explained(`${name} could not be downloaded. Check your connection.`);
      });
  if (!response.ok || !response.body) {
    throw new Explained(`${name} is missing from the site (HTTP ${response.status}). Reloading the page may help.`);
  }
  const progress = new TransformStream({
    transform(chunk, next) {
      onProgress();
      next.enqueue(chunk);
    },
  });
  const plain = response.body.pipeThrough(progress).pipeThrough(new DecompressionStream("gzip"));
  try {
    return await consume(plain);
  } catch (error) {
    if (error instanceof Explained) throw error;
    if (/Content.Security.Policy|\bCSP\b/i.test(String(error))) {
      throw new Explained("This site's Content-Security-Policy forbids WebAssembly: it needs 'wasm-unsafe-eval'.");
    }
    const orOld = String(error).startsWith("CompileError") ? ", or this browser is too old to run it" : "";
    throw new Explained(`${name} arrived damaged or incomplete${orOld}.`);
  }
}
