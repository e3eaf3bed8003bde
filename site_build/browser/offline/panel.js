// This dialog opens from the header's offline badge. It says in full how the saved copy stands, and lets the reader
// choose books, save, update or remove it.

import { button, element, part, parts } from "../core/page.js";
import { layer } from "../moving/layers.js";
import { homeScreenAdvice } from "./home-screen.js";
import { choice, remove, save } from "./saving.js";
import { STATUS_CHANGED, size, status, words } from "./status.js";

/** @typedef {import("./listing.js").Listing} Listing */

const entry = layer("isOnOfflinePanel", () => {
  /** @type {HTMLDialogElement | null} */ (document.querySelector(".ts-offline-panel"))?.close();
});

export function openPanel() {
  entry.opening();
  const story = element("p", { role: "status" });
  const progress = element("progress", { max: "100", "aria-label": "Saved so far" });
  const books = element("fieldset");
  const skipped = () => parts(books, "input:not(:checked)").map((box) => box.getAttribute("value") ?? "");
  const update = button("Update now", () => location.reload());
  const agree = button("", () => {
    const drops = status.saved !== "none" && skipped().some((id) => !choice().skipped.includes(id));
    if (!drops || navigator.onLine || agreesToLose("those books")) save(skipped());
  });
  const discard = button("", () => (status.saved === "none" || agreesToLose("the site")) && remove());
  const close = button("Close", () => dialog.close());
  close.autofocus = true;
  const heading = element("h2", { id: "ts-offline-title" }, "Offline use");
  const inside = element(
    "div",
    {},
    heading,
    story,
    progress,
    books,
    ...homeScreenAdvice(true),
    element("footer", {}, update, agree, discard, close),
  );
  const dialog = element("dialog", { class: "ts-offline-panel", "aria-labelledby": heading.id }, inside);
  /** @type {Listing | undefined} */
  let listed;

  function show() {
    const { saved, activity, listing, isOutdated, percent } = status;
    const isSaving = activity === "saving";
    if (story.textContent !== words()[2]) story.textContent = words()[2];
    progress.hidden = !isSaving;
    progress.value = percent;
    if (listing && listing !== listed) books.replaceChildren(...bookChoices(listing));
    listed = listing;
    books.hidden = !listing || isOutdated || !Object.keys(listing.books).length;
    books.disabled = isSaving;
    const isChanged = String(skipped()) !== String(choice().skipped.filter((id) => listing?.books[id]));
    const hasFailed = ["failed", "full"].includes(activity) || (activity === "unreachable" && saved === "none");
    const isWaiting = activity === "asking" || (activity === "idle" && saved === "none");
    update.hidden = !isOutdated;
    agree.hidden = isSaving || isOutdated || !(isChanged || hasFailed || isWaiting);
    agree.textContent = hasFailed && !isChanged ? "Try again" : "Save";
    discard.hidden = isOutdated || (saved === "none" && !isSaving);
    discard.textContent = isSaving ? "Stop and remove" : "Remove from device";
    if (parts(dialog, "button[hidden]:focus").length) close.focus();
  }

  const open = new AbortController();
  document.addEventListener(STATUS_CHANGED, show, { signal: open.signal });
  books.addEventListener("change", show);
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    open.abort();
    dialog.remove();
    if (!document.querySelector(".ts-offline-panel")) entry.closed();
  });
  show();
  part(document, "body").append(dialog);
  dialog.showModal();
}

/** @param {string} what */
function agreesToLose(what) {
  const risk = navigator.onLine ? "You will need a network" : "You have no network now, and will need one";
  return confirm(`Remove ${what} from this device? ${risk} to read the rules. Characters, fights and pins stay.`);
}

/** @param {Listing} listing */
function bookChoices({ books, files }) {
  /** @type {Map<string, number>} */
  const sizes = new Map();
  for (const { book = "", size } of Object.values(files)) sizes.set(book, (sizes.get(book) ?? 0) + size);
  const rows = Object.entries({ "": "Search and calculators", ...books }).map(([id, title]) => {
    const box = element("input", { type: "checkbox", value: id });
    box.checked = !choice().skipped.includes(id);
    box.disabled = !id;
    return element("label", {}, box, element("span", {}, title), element("small", {}, size(sizes.get(id) ?? 0)));
  });
  return [element("legend", { class: "ts-unseen" }, "Books to save"), ...rows];
}
