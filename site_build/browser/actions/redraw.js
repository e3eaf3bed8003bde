// This module draws HTML again without disturbing the reader. Open folds stay open, and the box that is being typed in
// keeps the keyboard.

/**
 * @param {Element} into
 * @param {string} html
 */
export function redraw(into, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  follow(into, template.content);
}

/** @param {Node} node */
const keyOf = (node) => (node instanceof HTMLElement && node.dataset.key) || node.nodeName;

/**
 * @param {Node & ParentNode} old
 * @param {Node & ParentNode} fresh
 */
function follow(old, fresh) {
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((node) => {
    const place = spare.findIndex((each) => keyOf(each) === keyOf(node));
    return place < 0 ? node : updated(spare.splice(place, 1)[0], node);
  });
  for (const node of spare) node.remove();
  for (const [place, node] of wanted.entries()) {
    if (old.childNodes[place] !== node) old.insertBefore(node, old.childNodes[place] ?? null);
  }
}

/**
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 */
function updated(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return old;
  }
  for (const { name } of [...old.attributes])
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    old.checked = fresh.checked;
    if (old.value.trim() !== fresh.value) old.value = fresh.value;
  }
  follow(old, fresh);
  return old;
}
