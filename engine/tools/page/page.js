// The map page. Text from the scene enters the document as text nodes only, never as markup.
"use strict";

/**
 * @typedef {object} MapNode
 * @property {string} id
 * @property {number} end One past the index of its last descendant.
 * @property {number} pixels How many pixels of the picture it takes.
 * @property {number} taps
 * @property {string} colour Empty when it takes no pixel.
 * @property {number | null} listener The nearest node, from this one up, that listens to pointers.
 * @property {[number, number][] | null} outline The corners of its rect in the picture.
 *
 * @typedef {object} Finding
 * @property {string} severity
 * @property {string} name
 * @property {number} node
 * @property {string} message
 *
 * @typedef {object} MapData
 * @property {string} title
 * @property {string} summary
 * @property {string} key
 * @property {string} picture A data URL.
 * @property {[number, number]} size
 * @property {[number, number]} origin The screen point at the picture's top left corner.
 * @property {[number, number]} step Screen pixels to a pixel of the picture.
 * @property {MapNode[]} nodes In tree order.
 * @property {[number | null, number][]} regions The node on top, and the depth of the stack if it was counted.
 * @property {(number[] | null)[]} rows Runs, each as its end and its region; null repeats the row above.
 * @property {Finding[] | null} findings
 */

/** Long lists grow by this many rows at a time, so that a scene of any size opens at once. */
const PAGE = 200;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {MapData} */
const map = JSON.parse(byId("data").textContent ?? "");
const [width, height] = map.size;
const picture = /** @type {HTMLImageElement} */ (byId("picture"));
const shade = /** @type {HTMLCanvasElement} */ (byId("shade"));
const filter = /** @type {HTMLInputElement} */ (byId("filter"));

/** @type {number[][]} */
const rows = [];
for (const runs of map.rows) rows.push(runs ?? rows[rows.length - 1]);

/** @type {number | null} */
let picked = null;

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @param {number} node */
const nameOf = (node) => make("bdi", "", map.nodes[node].id);

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * What the picture shows under a pointer.
 * @param {MouseEvent} event
 * @returns {{node: number | null, depth: number, at: string}}
 */
function probe(event) {
  const box = picture.getBoundingClientRect();
  /** @type {(share: number, size: number) => number} */
  const toPixel = (share, size) => Math.min(Math.max(Math.floor(share * size), 0), size - 1);
  const x = toPixel((event.clientX - box.left) / box.width, width);
  const y = toPixel((event.clientY - box.top) / box.height, height);
  let run = 0;
  while (rows[y][run] <= x) run += 2;
  const [node, depth] = map.regions[rows[y][run + 1]];
  const at = [x, y].map((pixel, axis) => Number((map.origin[axis] + (pixel + 0.5) * map.step[axis]).toFixed(2)));
  return { node, depth, at: at.join(",") };
}

/** @param {PointerEvent} event */
function showTip(event) {
  const { node, depth, at } = probe(event);
  const tip = byId("tip");
  const where = depth > 0 ? `${counted(depth, "graphic")} at ${at}` : `at ${at}`;
  tip.replaceChildren(node === null ? "nothing" : nameOf(node), " ", make("span", "detail", where));
  tip.hidden = false;
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth))}px`;
  tip.style.top = `${Math.max(0, Math.min(event.clientY + 18, innerHeight - tip.offsetHeight))}px`;
}

/** Dims every pixel that the picked node and its descendants do not take, and draws its rect. */
function drawShade() {
  const pen = /** @type {CanvasRenderingContext2D} */ (shade.getContext("2d"));
  pen.clearRect(0, 0, width, height);
  if (picked === null) return;
  const first = picked;
  const { end, outline } = map.nodes[first];
  pen.fillStyle = "#000a";
  pen.fillRect(0, 0, width, height);
  rows.forEach((runs, y) => {
    for (let run = 0, x = 0; run < runs.length; x = runs[run], run += 2) {
      const [node] = map.regions[runs[run + 1]];
      if (node !== null && node >= first && node < end) pen.clearRect(x, y, runs[run] - x, 1);
    }
  });
  if (outline === null) return;
  pen.beginPath();
  for (const [x, y] of outline) pen.lineTo(x, y);
  pen.closePath();
  pen.strokeStyle = "#fff";
  pen.lineWidth = (2 * width) / picture.clientWidth;
  pen.stroke();
}

/**
 * @param {number} index
 * @returns {HTMLElement[]}
 */
function describe(index) {
  const { pixels, taps, end, listener } = map.nodes[index];
  const below = map.nodes.slice(index + 1, end).reduce((sum, node) => sum + node.pixels, 0);
  let takes = `Takes ${counted(pixels, "pixel")}`;
  if (taps > 0) takes += ` and ${counted(taps, "tap")}`;
  if (below > 0) takes += `; its descendants take ${counted(below, "pixel")}`;
  /** @type {(string | Node)[]} */
  let events = ["Nothing listens to it."];
  if (listener !== null) events = listener === index ? ["It listens to pointers."] : ["Events go to ", nameOf(listener)];
  const findings = (map.findings ?? []).filter((finding) => finding.node === index);
  return [
    make("p", "", nameOf(index)),
    make("p", "dim", `${takes}.`),
    make("p", "dim", ...events),
    ...findings.map(({ severity, name, message }) => make("p", severity, `${name}: ${message}`)),
  ];
}

/** @param {number | null} node */
function pick(node) {
  picked = node;
  const hint = make("p", "dim", "Click or tap the picture, a finding or a node. Escape lets go.");
  byId("details").replaceChildren(...(node === null ? [hint] : describe(node)));
  for (const button of document.querySelectorAll("[data-node]")) {
    button.setAttribute("aria-pressed", String(button.getAttribute("data-node") === String(node)));
  }
  drawShade();
}

/**
 * A list row that picks a node.
 * @param {number} node
 * @param {...(string | Node)} content
 */
function row(node, ...content) {
  const button = make("button", "", ...content);
  button.setAttribute("data-node", String(node));
  button.setAttribute("aria-pressed", String(node === picked));
  button.addEventListener("click", () => pick(node === picked ? null : node));
  return make("li", "", button);
}

/**
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} toRow
 */
function appendRows(list, items, toRow) {
  list.append(...items.slice(0, PAGE).map(toRow));
  if (items.length === 0) list.append(make("li", "dim", "None."));
  if (items.length <= PAGE) return;
  const more = make("li", "", make("button", "dim", `Show more (${(items.length - PAGE).toLocaleString("en")} left)`));
  more.addEventListener("click", () => {
    more.remove();
    appendRows(list, items.slice(PAGE), toRow);
  });
  list.append(more);
}

function listNodes() {
  const wanted = filter.value.toLowerCase();
  const matches = [...map.nodes.keys()].filter((index) => map.nodes[index].id.toLowerCase().includes(wanted));
  byId("nodes").replaceChildren();
  appendRows(byId("nodes"), matches, (index) => {
    const { colour, pixels } = map.nodes[index];
    const swatch = make("span", "swatch");
    swatch.style.background = colour;
    return row(index, make("span", "aside", `${pixels.toLocaleString("en")} px`), swatch, nameOf(index));
  });
}

function listFindings() {
  byId("audit").hidden = map.findings === null;
  appendRows(byId("findings"), map.findings ?? [], ({ severity, name, node, message }) =>
    row(node, make("span", severity, `${severity} ${name} `), nameOf(node), " ", make("span", "detail", message)),
  );
}

function start() {
  document.title = `${map.title} · hitlane map`;
  byId("title").textContent = map.title;
  byId("summary").textContent = map.summary;
  byId("key").textContent = map.key;
  picture.src = map.picture;
  [shade.width, shade.height] = map.size;

  const frame = byId("frame");
  frame.style.setProperty("--aspect", String(width / height));
  frame.style.setProperty("--width", `${width}px`);
  frame.addEventListener("pointermove", showTip);
  frame.addEventListener("pointerleave", () => (byId("tip").hidden = true));
  frame.addEventListener("click", (event) => {
    const { node } = probe(event);
    pick(node === picked ? null : node);
  });
  byId("actual").addEventListener("change", () => {
    frame.classList.toggle("actual");
    drawShade();
  });
  filter.addEventListener("input", listNodes);
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") pick(null);
  });

  listFindings();
  listNodes();
  pick(null);
}

start();
