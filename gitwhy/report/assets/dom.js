// Builds elements. Repository text only ever goes into text nodes and attribute values.

/** Returns a new element. Attributes and children that are false, null or undefined are left out. */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (isGiven(value)) made.setAttribute(name, value);
  }
  return fill(made, ...children);
}

/** Replaces the children of an element, and returns it. */
function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Infinity).filter(isGiven)) parent.append(child);
  return parent;
}

function isGiven(value) {
  return value !== false && value !== null && value !== undefined;
}

function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function sum(items, valueOf) {
  return items.reduce((total, item, position) => total + valueOf(item, position), 0);
}

/** Returns a function that computes its value on the first call, and keeps it. */
function once(compute) {
  let value;
  return () => (value ??= compute());
}

function muted(...children) {
  return element("p", { class: "muted" }, children);
}

function heading(...children) {
  return element("h1", { tabindex: -1 }, children);
}

function badges(record) {
  const each = record.states.map((state) => [element("span", { class: "badge", "data-state": state }, state), " "]);
  return element("span", { class: "badges" }, each);
}

function recordLink(record) {
  const label = record.label ? [element("span", { class: "label" }, record.label), " "] : null;
  return element("a", { href: recordAddress(record) }, label, record.title);
}

function placeLink(place, text = place.path) {
  return element("a", { href: viewAddress({ path: place.path }) }, text, place.children && place.path ? "/" : null);
}

/** Returns a `details` element whose content is made when it is first opened, or by `setOpen`. */
function folded(summary, makeContent, isOpen = false) {
  const details = element("details", {}, element("summary", {}, summary));
  details.complete = once(() => details.appendChild(makeContent()));
  details.addEventListener("toggle", () => setOpen(details, details.open));
  setOpen(details, isOpen);
  return details;
}

function setOpen(details, isOpen) {
  if (isOpen) details.complete?.();
  details.open = isOpen;
}

/** Wraps each match of a pattern in the text below an element in `mark`, and returns the element. */
function highlight(root, pattern) {
  if (!pattern) return root;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    const pieces = [];
    let position = 0;
    for (const match of node.data.matchAll(pattern)) {
      pieces.push(node.data.slice(position, match.index), element("mark", {}, match[0]));
      position = match.index + match[0].length;
    }
    if (pieces.length) node.replaceWith(fill(new DocumentFragment(), pieces, node.data.slice(position)));
  }
  return root;
}

function removeHighlights(root) {
  for (const mark of root.querySelectorAll("mark")) mark.replaceWith(mark.textContent);
  root.normalize();
}
