// What there is to click besides the board: buttons, options, and words drawn on a canvas.

const NATIVE_CONTROLS =
  "button, a[href], summary, [onclick], [role=button], [role=radio], [role=tab]";
const MARKED_AS_CHOSEN =
  "[aria-pressed=true], [aria-checked=true], [aria-selected=true], [data-state=on]";
const CLASS_OF_CHOSEN = /(^|[-_])(active|selected|chosen|checked|pressed|current)($|[-_])/i;
const MOST_STEPS_OF_A_SLIDER = 10;
const drawnWords = new Map(); // by their words: the canvas, and the point on it

const tidy = (words) => (words ?? "").replace(/\s+/g, " ").trim().slice(0, 60);

// biome-ignore lint/performance/useDomNodeTextContent: hidden text must be left out
const shownText = (element) => element.innerText ?? element.textContent;

function wordsOf(element) {
  const candidates = [
    element.labels?.[0] && shownText(element.labels[0]),
    shownText(element),
    element.matches("[type=radio], [type=checkbox]") ? element.nextSibling?.textContent : "",
    ...["aria-label", "value", "title", "alt", "id"].map((name) => element.getAttribute(name)),
    element.querySelector("img")?.alt,
    element.getAttribute("class"),
    element.localName,
  ];
  return candidates.map(tidy).find(Boolean);
}

/** Where a click would reach this element, or null if it is hidden or covered. */
function pointOn(element) {
  if (!isShown(element) || !sizeOf(boxOf(element))) return null;
  const point = scrolledTo(() => middleOf(boxOf(element)));
  return element.contains(document.elementFromPoint(...point)) ? point : null;
}

function scrolledTo(findPoint) {
  const [x, y] = findPoint();
  if (holds(new DOMRect(0, 0, innerWidth, innerHeight), [x, y])) return [x, y];
  scrollBy({ left: x - innerWidth / 2, top: y - innerHeight / 2, behavior: "instant" });
  return findPoint();
}

function invitesClicks(element) {
  if (element.matches(NATIVE_CONTROLS) || element.onclick || clickListeners.has(element))
    return true;
  const showsHand = (each) => getComputedStyle(each).cursor === "pointer";
  return showsHand(element) && !showsHand(element.parentElement);
}

function setValue(field, value) {
  // Past any setter that a framework has put on the element itself.
  Reflect.set(Object.getPrototypeOf(field), "value", value, field);
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

function valuesOf(field) {
  if (field instanceof HTMLSelectElement) {
    return [...field.options]
      .filter((option) => !option.disabled)
      .map((option) => [tidy(option.text), option.value]);
  }
  const [low, high] = [Number(field.min || 0), Number(field.max || 100)];
  const step = Math.max(Number(field.step) || 1, Math.ceil((high - low) / MOST_STEPS_OF_A_SLIDER));
  const values = [];
  for (let value = low; value < high; value += step) values.push(value);
  return [...values, high].map((value) => [`${wordsOf(field)} ${value}`, String(value)]);
}

function controlsIn(element) {
  if (element.disabled) return [];
  if (element.matches("select, input[type=range]")) {
    const choose = ([words, value]) =>
      value === element.value
        ? { words, isSelected: true }
        : { words, element, use: () => setValue(element, value) };
    return isShown(element) ? valuesOf(element).map(choose) : [];
  }
  if (element.matches("input[type=radio], input[type=checkbox]")) {
    const target = [element, ...element.labels].find(pointOn);
    if (!target) return [];
    const words = wordsOf(element);
    const isSelected = element.type === "radio" && element.checked;
    return [isSelected ? { words, isSelected } : { words, point: () => pointOn(target) }];
  }
  const leavesTheSite =
    element instanceof HTMLAnchorElement &&
    element.href.startsWith("http") &&
    element.origin !== location.origin;
  const isButton = element.matches("input[type=button], input[type=submit], input[type=image]");
  if (leavesTheSite || element.matches("label, canvas") || !(isButton || invitesClicks(element)))
    return [];
  if (!pointOn(element)) return [];
  const isSelected =
    element.matches(MARKED_AS_CHOSEN) ||
    [...element.classList].some((name) => CLASS_OF_CHOSEN.test(name));
  return [{ words: wordsOf(element), element, isSelected, point: () => pointOn(element) }];
}

/** An option that is selected already cannot be chosen again, but a button can. */
const canBeUsed = (control) => control.use || control.point || control.answers;

/** By their words, which are made distinct. */
function findControls() {
  const cells = findPlaces().flatMap(({ element }) => element ?? []);
  const isOfTheBoard = (element) =>
    cells.some((cell) => cell.contains(element) || element.contains(cell));
  const found = [...document.querySelectorAll("body *")]
    .filter((each) => !isOfTheBoard(each))
    .flatMap(controlsIn);
  // An element that listens for the controls inside it is no control itself.
  const holdsAnother = ({ element }) =>
    element &&
    !element.matches(NATIVE_CONTROLS) &&
    (element.querySelector("canvas, input") ||
      found.some((other) => other.element !== element && element.contains(other.element ?? null)));
  const controls = new Map();
  const innermost = found.filter((each) => !holdsAnother(each));
  for (const control of [...innermost, ...canvasControls(), ...dialogControls()]) {
    let words = control.words;
    for (let count = 2; controls.has(words); count++) words = `${control.words} (${count})`;
    controls.set(words, control);
  }
  return controls;
}

function canvasControls() {
  return [...drawnWords]
    .filter(([words, { canvas }]) => words && canvas.isConnected && isShown(canvas))
    .map(([words, drawn]) => ({ words, point: () => scrolledTo(() => inTheWindow(drawn)) }));
}

function inTheWindow({ canvas, x, y }) {
  const box = boxOf(canvas);
  return [box.left + (x * box.width) / canvas.width, box.top + (y * box.height) / canvas.height];
}

function noteDrawnWords(pen, [words, x, y]) {
  const size = pen.measureText(words);
  const middle = pen.getTransform().transformPoint({
    x: x + (size.actualBoundingBoxRight - size.actualBoundingBoxLeft) / 2,
    y: y + (size.actualBoundingBoxDescent - size.actualBoundingBoxAscent) / 2,
  });
  drawnWords.set(tidy(String(words)), { canvas: pen.canvas, x: middle.x, y: middle.y });
}

/** A form may not go on until the person has a name. */
function fillInNames() {
  for (const field of document.querySelectorAll("input")) {
    const isBlank = field.type === "text" && !field.value && !field.readOnly;
    if (isBlank && !isInTheGrid(field)) setValue(field, "ttt");
  }
}

/** Differs wherever a control has been chosen, or the words around it have changed. */
function stateOf(controls) {
  const fields = [...document.querySelectorAll("input:not([type=text]), select")];
  const appearances = [...controls].map(([words, { element }]) => [
    words,
    element?.cloneNode(false).outerHTML,
  ]);
  const values = fields.map((field) => [field.value, field.checked]);
  return JSON.stringify([
    location.pathname,
    appearances,
    values,
    shownText(document.documentElement),
    readBoard(),
    pageLoad().answers,
  ]);
}
