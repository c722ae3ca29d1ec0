// Reads what is drawn on a canvas. That is slow, so it is done only after new strokes.

const PIXEL_BLOCKS = 6;
const SURFACE_BLOCKS = 36;
const SAMPLES = 4; // pixels across that are averaged for each block

const PAINTS = /^(fill|stroke|drawImage|putImageData|clearRect|reset)/;

let strokes = []; // every call on a canvas since the latest timer began
let earlierStrokes = []; // and those of the last timer before it that made any
let hasNewStrokes = false;
let isPaintedOn = false; // since the last observation
let hasOtherPens = false; // such as WebGL's, whose strokes are not seen

/** A pen is often scaled, for a screen with dense pixels. */
function sizeInPixels(pen, [, , width, height]) {
  const { a: across, d: down } = pen.getTransform();
  return [width * across, height * down];
}

function noteStroke(pen, name, options) {
  if (name === "fillText" && !isInGame) noteDrawnWords(pen, options);
  if (readsWords && /^(fill|stroke)Text$/.test(name)) noteWords(String(options[0]));
  const isRectangle = name === "fillRect" || name === "clearRect";
  const [width, height] = isRectangle ? sizeInPixels(pen, options) : [0, 0];
  if (width * height >= pen.canvas.width * pen.canvas.height * 0.9) drawnWords.clear();

  const paints = PAINTS.test(name);
  const colours = paints ? [pen.fillStyle, pen.strokeStyle, pen.globalAlpha] : [];
  const stroke = [name, ...options, options[0]?.src, ...colours];
  const earlier = earlierStrokes[strokes.length];
  hasNewStrokes ||= !earlier || stroke.some((part, index) => part !== earlier[index]);
  strokes.push(stroke);

  // A banner may be painted over the last move at once, so look just before anything large is.
  const isLarge = isRectangle
    ? width > pen.canvas.width / 2
    : name === "fillText" && `${options[0]}`.length > 2;
  if (isLarge && isInGame && isPaintedOn && hasNewStrokes) {
    observe();
    isPaintedOn = false;
  }
  isPaintedOn ||= paints && !isLarge;
}

/** Ends one timer's painting. True unless it painted just what the timer before it did. */
function endPainting() {
  const isNew = hasNewStrokes || (strokes.length > 0 && strokes.length !== earlierStrokes.length);
  if (strokes.length) earlierStrokes = strokes;
  [strokes, hasNewStrokes, isPaintedOn] = [[], false, false];
  return isNew || hasOtherPens;
}

let arePensWatched = false; // not until there is one, since most pages have none

function watchPens() {
  arePensWatched = true;
  const pens = CanvasRenderingContext2D.prototype;
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(pens))) {
    const draws = typeof value === "function" && !/^(constructor|get|is|measure|create)/.test(name);
    if (draws) before(pens, name, (pen, options) => noteStroke(pen, name, options));
  }
}

before(HTMLCanvasElement.prototype, "getContext", (_, [kind]) => {
  hasOtherPens ||= kind !== "2d";
  if (!arePensWatched) watchPens();
});

/** For each box, the average colour of each of its blocks, as the canvases show them together. */
function blocksOf(canvases, boxes, across) {
  const side = across * SAMPLES;
  const pen = new OffscreenCanvas(side, side * boxes.length).getContext("2d", {
    willReadFrequently: true,
  });
  pen.imageSmoothingQuality = "medium";
  for (const canvas of canvases.filter((each) => each.width && each.height && isShown(each))) {
    const whole = boxOf(canvas);
    const [scaleX, scaleY] = [canvas.width / whole.width, canvas.height / whole.height];
    boxes.forEach((box, index) => {
      const corner = [(box.left - whole.left) * scaleX, (box.top - whole.top) * scaleY];
      const size = [box.width * scaleX, box.height * scaleY];
      pen.drawImage(canvas, ...corner, ...size, 0, index * side, side, side);
    });
  }
  const { data } = pen.getImageData(0, 0, side, side * boxes.length);
  return boxes.map((_, index) => averageBlocks(data.subarray(index * side * side * 4), across));
}

function averageBlocks(pixels, across) {
  const side = across * SAMPLES;
  const sums = new Uint32Array(across * across * 4);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const block = ((y / SAMPLES) | 0) * across + ((x / SAMPLES) | 0);
      for (let part = 0; part < 4; part++)
        sums[block * 4 + part] += pixels[(y * side + x) * 4 + part];
    }
  }
  const levels = sums.map((sum) => sum / (SAMPLES * SAMPLES * 16));
  return Array.from({ length: across * across }, (_, block) => {
    return `pixel:${block}:${levels.subarray(block * 4, block * 4 + 4).join()}`;
  });
}

/** All that is drawn on a surface. */
function drawingOn(element) {
  if (element instanceof SVGElement) return element.innerHTML;
  const canvases = [...element.parentElement.querySelectorAll("canvas")];
  return blocksOf(canvases, [boxOf(element)], SURFACE_BLOCKS).join();
}
