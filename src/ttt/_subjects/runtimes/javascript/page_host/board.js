// Finds the board, and says how each of its nine places looks.

const boxOf = (element) => element.getBoundingClientRect();
const middleOf = (box) => [box.left + box.width / 2, box.top + box.height / 2];
const sizeOf = (box) => box.width * box.height;
const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
const holds = (box, [x, y]) => x >= box.left && x < box.right && y >= box.top && y < box.bottom;

/** These elements row by row, if they are nine that lie in three rows and three columns. */
function asGrid(elements) {
  if (elements.length !== 9) return null;
  const placed = elements.map((element) => {
    const box = boxOf(element);
    const [x, y] = middleOf(box);
    return { element, box, x, y };
  });
  placed.sort((a, b) => a.y - b.y);
  const rows = [0, 3, 6].map((first) => placed.slice(first, first + 3).sort((a, b) => a.x - b.x));
  const isAligned = rows.every((row, down) =>
    row.every(({ box, x, y }, across) => {
      const isInLine =
        Math.abs(y - row[0].y) < box.height * 0.75 &&
        Math.abs(x - rows[0][across].x) < box.width / 2;
      const isApart =
        (!across || x - row[across - 1].x > box.width / 2) &&
        (!down || y - rows[down - 1][across].y > box.height / 2);
      return isInLine && isApart;
    }),
  );
  return isAligned ? rows.flat().map(({ element }) => element) : null;
}

/** The largest grid of nine like elements that are siblings or cousins. */
function findGrid() {
  const families = new Map();
  for (const element of document.querySelectorAll("body *")) {
    const { width, height } = boxOf(element);
    if (Math.min(width, height) < 12 || !isShown(element)) continue;
    let ancestor = element.parentElement;
    for (let generation = 0; generation < 3 && ancestor; generation++) {
      if (!families.has(ancestor)) families.set(ancestor, [[], [], []]);
      families.get(ancestor)[generation].push(element);
      ancestor = ancestor.parentElement;
    }
  }
  const grids = [...families.values()]
    .flat()
    .filter((family) => family.length >= 9)
    .flatMap((family) => [...Map.groupBy(family, (element) => element.tagName).values()])
    .map((family) => asGrid(family) ?? asGrid(ofUsualSize(family)))
    .filter(Boolean);
  return largest(grids, (grid) => grid[0]);
}

function ofUsualSize(elements) {
  const sizes = elements.map((element) => sizeOf(boxOf(element)));
  const usual = sizes.toSorted((a, b) => a - b)[sizes.length >> 1];
  return elements.filter((_, index) => Math.abs(sizes[index] - usual) < usual / 5);
}

function largest(candidates, elementOf = (element) => element) {
  const size = (candidate) => sizeOf(boxOf(elementOf(candidate)));
  return candidates.toSorted((a, b) => size(b) - size(a))[0] ?? null;
}

function findSurface() {
  const isRoomy = (element) => Math.min(boxOf(element).width, boxOf(element).height) >= 90;
  const canBeClicked = (element) => getComputedStyle(element).pointerEvents !== "none";
  const surfaces = [...document.querySelectorAll("canvas, svg")].filter(isRoomy).filter(isShown);
  return largest(surfaces.filter(canBeClicked)) ?? largest(surfaces);
}

let grid = null;
let surface = null;
const isInTheGrid = (element) => grid?.some((cell) => cell.contains(element));

/** The nine places as they lie now, each a box and perhaps an element. None if they are hidden. */
function findPlaces() {
  if (areas.length) {
    if (!surface?.isConnected) surface = findSurface();
    if (!surface || !isShown(surface)) return [];
    const { left, top } = boxOf(surface);
    return areas.map((area) => ({
      box: new DOMRect(left + area.left, top + area.top, area.width, area.height),
    }));
  }
  // A board that is hidden as the game ends still holds the last move.
  const isThere = (element) => element.isConnected && (isInGame || isShown(element));
  if (!grid?.every(isThere)) grid = findGrid();
  return (grid ?? []).map((element) => ({ element, box: boxOf(element) }));
}

function readBoard() {
  const places = findPlaces();
  if (!places.length) return [];
  const board = places.map(({ element }) => (element ? featuresOf(element) : []));
  // A mark need not be inside its place's element. It may only be laid over it.
  const layers = [...boardElement(places).querySelectorAll("*")];
  for (const element of layers) {
    if (places.some((place) => place.element?.contains(element))) continue;
    const box = boxOf(element);
    const fits = (place) =>
      Math.max(box.width / place.box.width, box.height / place.box.height) < 1.4;
    const cell = places.findIndex((place) => holds(place.box, middleOf(box)) && fits(place));
    if (cell >= 0 && sizeOf(box) && !element.children.length)
      board[cell].push(...featuresOf(element));
  }
  const canvases = layers.filter((element) => element instanceof HTMLCanvasElement);
  if (canvases.length) {
    const boxes = places.map(({ box }) => box);
    const blocks = blocksOf(canvases, boxes, PIXEL_BLOCKS);
    return board.map((features, cell) => [...features, ...blocks[cell]]);
  }
  return board;
}

function boardElement(places) {
  const [first, last] = [places[0].element, places[8].element];
  if (!first) return surface.parentElement;
  let ancestor = first.ownerSVGElement ?? first;
  while (!ancestor.contains(last)) ancestor = ancestor.parentElement;
  return ancestor;
}

/** One line for each block of text that can be seen. */
function wordsBesideTheBoard() {
  const lines = new Map();
  const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    let block = texts.currentNode.parentElement;
    const isSeen = block.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (!isSeen || isInTheGrid(block)) continue;
    while (getComputedStyle(block).display === "inline") block = block.parentElement;
    lines.set(block, (lines.get(block) ?? "") + texts.currentNode.data);
  }
  return [...lines.values()].map((line) => line.replace(/\s+/g, " ").trim());
}

function featuresOf(element) {
  const style = getComputedStyle(element);
  const isSeen =
    style.display !== "none" && style.visibility === "visible" && style.opacity !== "0";
  const features = [`tag:${element.localName} ${isSeen}`];
  if (!isSeen && !grid?.includes(element)) return [];
  for (const name of element.classList) features.push(`class:${name}`);
  for (const { name, value } of element.attributes) {
    if (/^(data-.*|src|(xlink:)?href|d|fill|stroke)$/.test(name)) features.push(`${name}:${value}`);
  }
  if (element.value || element.checked) features.push(`value:${element.value} ${element.checked}`);
  features.push(`colour:${style.backgroundColor}`, `image:${style.backgroundImage}`);
  for (const part of ["::before", "::after"]) {
    const { content } = getComputedStyle(element, part);
    if (content !== "none") features.push(`content:${content}`);
  }
  for (const child of element.childNodes) {
    if (child instanceof Element) features.push(...featuresOf(child));
    else if (child instanceof Text && child.data.trim()) features.push(`text:${child.data.trim()}`);
  }
  return features;
}
