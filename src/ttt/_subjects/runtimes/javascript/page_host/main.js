// Carries out ttt's commands. `pointer_messages.py` describes them, and the reports.

/** What ttt has said about this run: its setup, its first command and its answers to dialogs. */
const pageLoad = () => window.top.tttPageLoad;

let areas = []; // the places on the surface, as the latest command gave them
let isInGame = false;
let readsWords = false;
let isFrozen = false;
let awaitedCell = null; // the cell whose mark ends the game, and how it looked before
let observations = [];
let leavingFor = "";

let isMutated = false;
const mutations = new MutationObserver(() => (isMutated = true));
mutations.observe(document, {
  subtree: true,
  childList: true,
  attributes: true,
  characterData: true,
});

/** Looks at the board, and keeps what it sees if that is new. */
function observe() {
  beginFirstScript();
  const board = readBoard();
  if (readsWords) noteWords(document.title, ...wordsBesideTheBoard());
  const text = JSON.stringify(board);
  if (observations.at(-1)?.text !== text) observations.push({ text, board, rolls: rollsTaken() });
  if (awaitedCell && String(board[awaitedCell.cell]) !== awaitedCell.appearance) isFrozen = true;
  return text;
}

// ttt itself follows a link or a reload, so that no report is lost with the page.
listen(navigation, "navigate", (event) => {
  if (event.destination.sameDocument) return;
  event.preventDefault();
  leavingFor = event.destination.url;
});

async function comeToRest(command) {
  const isHurried = command.kind === "cell";
  if (command.kind === "wait" && command.patience && !timers.size) await realPause(150); // for work that was not seen
  const patience = command.patience * 1000;
  const deadline = skippedMs + 4 * patience;
  let quietUntil = skippedMs + patience;
  let lastBoard = "";
  do {
    await finishWork();
    // Only a real frame tells the page that an animation has ended.
    while (finishAnimations() && listensToAnimations && !isHurried && skippedMs++ < deadline) {
      await realFrame();
      await finishWork();
    }
    const mayDiffer = endPainting() || isMutated || !lastBoard;
    isMutated = false;
    const board = mayDiffer ? observe() : lastBoard;
    if (board !== lastBoard) quietUntil = skippedMs + patience;
    lastBoard = board;
  } while (!isFrozen && !leavingFor && runNextTimer(Math.min(quietUntil, deadline)));
}

function fingerprint(text) {
  let hash = 0;
  for (let index = 0; index < text.length; index++)
    hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return `${text.length}:${hash}`;
}

function survey() {
  const controls = findControls();
  const wordsWhere = (test) => [...controls.keys()].filter((words) => test(controls.get(words)));
  const drawnOn = findSurface();
  return {
    controls: wordsWhere(canBeUsed),
    selected: wordsWhere((control) => control.isSelected),
    state: fingerprint(stateOf(controls)),
    surface: drawnOn && [boxOf(drawnOn).width, boxOf(drawnOn).height],
    drawing: drawnOn ? fingerprint(drawingOn(drawnOn)) : "",
  };
}

/** Gets ready for a command. Gives the point to click, or else answers to start again with. */
function aim(command) {
  readsWords = command.reads_words;
  areas = command.areas;
  if (command.kind === "wait" || command.kind === "start") return {};
  beginScript(command.script);
  isInGame = command.kind !== "control";
  if (command.kind === "control") {
    const control = findControls().get(command.words);
    if (!control) return {};
    questions.length = 0;
    fillInNames();
    control.use?.();
    return { point: control.point?.(), answers: control.answers };
  }
  if (command.kind === "point") {
    const [x, y] = command.point;
    const drawnOn = findSurface();
    if (x < 0) return {};
    return { point: scrolledTo(() => [boxOf(drawnOn).left + x, boxOf(drawnOn).top + y]) };
  }
  return findPlaces().length ? aimAtCell(command) : {};
}

function aimAtCell({ cell, ends_game }) {
  const point = scrolledTo(() => middleOf(findPlaces()[cell].box));
  const { element = surface } = findPlaces()[cell];
  const control = document.elementFromPoint(...point)?.closest(`${NATIVE_CONTROLS}, label, input`);
  const isUnderAMenu = control && !control.contains(element) && !element.contains(control);
  if (isUnderAMenu) return {};
  if (ends_game) awaitedCell = { cell, appearance: String(readBoard()[cell]) };
  return { point };
}

/** The events of a real click, without the cost of sending them through the browser. */
function imitateClick([clientX, clientY]) {
  const how = {
    clientX,
    clientY,
    view: window,
    bubbles: true,
    cancelable: true,
    composed: true,
    isPrimary: true,
    pointerType: "mouse",
  };
  const send = (type, more) => {
    const Kind = type.startsWith("pointer") ? PointerEvent : MouseEvent;
    const target = document.elementFromPoint(clientX, clientY);
    if (Kind === MouseEvent && target?.closest("button:disabled, input:disabled")) return;
    target?.dispatchEvent(new Kind(type, { ...how, ...more }));
  };
  const isOnCanvas = document.elementFromPoint(clientX, clientY) instanceof HTMLCanvasElement;
  if (isOnCanvas) for (const type of ["pointermove", "mousemove"]) send(type);
  for (const type of ["pointerdown", "mousedown"]) send(type, { buttons: 1, detail: 1 });
  for (const type of ["pointerup", "mouseup", "click"]) send(type, { detail: 1 });
  if (isOnCanvas) for (const type of ["pointerleave", "mouseleave", "mouseout"]) send(type);
}

async function report(command) {
  areas = command.areas;
  await comeToRest(command);
  if (command.kind === "start") forgiveRandomNames();
  const atRest = { board: observations.at(-1).board, rolls: rollsTaken() };
  const needsSurvey = command.kind !== "cell" && command.kind !== "wait";
  const sent = {
    observations: [...observations.map(({ board, rolls }) => ({ board, rolls })), atRest],
    survey: needsSurvey ? survey() : null,
    dialogs: dialogs.splice(0),
    error: errors.splice(0)[0] ?? "",
    is_idle: !timers.size,
    has_ended: Boolean(leavingFor),
  };
  observations = [];
  return JSON.stringify({ report: sent, leaving_for: leavingFor });
}

async function perform(command) {
  const { point, answers } = aim(command);
  if (answers) return JSON.stringify({ answers });
  if (point) imitateClick(point);
  return report(command);
}

Object.defineProperty(window, "tttAgent", { value: { aim, report, perform } });
