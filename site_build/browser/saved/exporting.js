// This module hands saved things to the reader as a file or a link, and reads such a link back.

import { announce, element } from "../core/page.js";
import { ownReading } from "../core/rulings.js";
import { everyFight } from "../fights/fight-log.js";
import { CHARACTER, everyCharacter, readingsFor } from "./characters.js";
import { asFile, MOST_BYTES, MOST_MEGABYTES, parseFile } from "./file-format.js";
import { keys, read } from "./records.js";
import { need } from "./shapes.js";
import { asSent } from "./versions.js";

/** @typedef {import("./shapes.js").Character} Character */

export const LINK_START = "#character=";
export const RULING = "ruling:";

/** Return the keys of the records that cannot be read. */
export function damagedKeys() {
  const characters = [...everyCharacter()].flatMap(([id, found]) => (found ? [] : [CHARACTER + id]));
  return [...characters, ...everyFight().flatMap((log) => log.damaged)];
}

/** Return all that this device holds, as the content of a saved file. */
export function everything() {
  return {
    characters: [...everyCharacter().values()].flatMap((each) => each ?? []),
    fights: Object.fromEntries(everyFight().map((log) => [log.key, log.entries])),
    rulings: ownRulings(),
    damaged: Object.fromEntries(damagedKeys().map((key) => [key, read(key) ?? ""])),
  };
}

export const exportAll = () => download("tableside", everything());

/** @param {Character} character */
export function exportOne(character) {
  const name = (character.inputs.name ?? "").match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "character";
  download([...name].slice(0, 40).join(""), { characters: [character], rulings: readingsFor(character) });
}

function ownRulings() {
  const ids = keys(RULING).map((key) => key.slice(RULING.length));
  return Object.fromEntries(ids.filter(ownReading).map((id) => [id, ownReading(id)]));
}

/**
 * @param {string} name
 * @param {Parameters<typeof asFile>[0]} content
 */
function download(name, content) {
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(asFile(content), null, 1), "\n"], { type: "application/json" }),
  );
  // Swedish dates are ISO dates, in local time.
  element("a", { href, download: `${name}-${new Date().toLocaleDateString("sv")}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  announce("Exported");
}

/**
 * Return a character as a link's fragment, which no server sees. It is a saved file of that one character, deflated,
 * and its checksum shows when a link has been cut short.
 * @param {Character} character
 */
export async function asFragment(character) {
  const { sheet, inputs, losses } = character;
  const characters = [{ id: "shared", sheet, inputs, losses }];
  const file = JSON.stringify(asFile({ characters, rulings: readingsFor(character) }));
  const deflated = await new Response(
    new Blob([file]).stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""));
  return LINK_START + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Return the character in a link's fragment, or throw an Error that says what is wrong. @param {string} fragment */
export async function fromFragment(fragment) {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const pieces = [];
  let size = 0;
  try {
    // A chat may add the sentence's full stop or bracket to a link.
    const base64 = (/^[\w-]*/.exec(fragment.slice(LINK_START.length))?.[0] ?? "")
      .replaceAll("-", "+")
      .replaceAll("_", "/");
    const deflated = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
    const reader = deflated.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    for (let piece = await reader.read(); !piece.done && size <= MOST_BYTES; piece = await reader.read()) {
      pieces.push(piece.value);
      size += piece.value.length;
    }
  } catch {
    throw new Error("it is cut short or damaged. Ask for it again, or for an exported file");
  }
  need(size <= MOST_BYTES, `it holds more than ${MOST_MEGABYTES} MB`);
  const { characters, rulings } = parseFile(await new Blob(pieces).text());
  need(characters.length, "it holds no character");
  return asSent(characters[0], rulings);
}
