/* The play page: ties the match to the board, the panel, the buttons and the address. */
const notice = document.getElementById("notice");
// Their addresses, so that Undo can take back a new game. The history keeps them over a reload.
const earlierMatches = history.state ?? [];
let match;
let showsHints = false;

const board = new Board(document.getElementById("board"), (cell) => change(() => match.play(cell)));
const buttons = wireButtons(document, {
  undo: () => change(undo),
  new: () => start(match.record),
  hints: () => change(toggleHints),
  rejoin: () => guideWith(() => match.rejoinTheLine()),
  show: () => guideWith(() => start(records[weakSide()], true)),
});

function start(record, isGuided = false) {
  if (match.youHaveMoved) earlierMatches.push(addressOf(match, false));
  change(() => {
    match = new Match(record, [], isGuided);
  });
}

function undo() {
  if (match.youHaveMoved) match.undo();
  else match = matchAt(readAddress(earlierMatches.pop()));
}

function matchAt(address) {
  return new Match(address.record, address.moves, address.isGuided);
}

function toggleHints() {
  showsHints = !showsHints;
}

/* The page must not scroll, or the second tap of a double tap would land on the board. */
function guideWith(action) {
  change(action);
  board.focus(match.advice ?? 0, { preventScroll: true });
}

/* A side on which the machine fails: the one that it is playing, if that does. */
function weakSide() {
  return [match.record.side, "O", "X"].find((side) => DATA.failures[side]);
}

function news() {
  if (match.fault) return `The machine ${match.fault}`;
  const winner = rules.winner(match.board);
  if (winner === match.you) return "You win.";
  const machineMovedLast = match.moves.length > 0 && rules.toMove(match.board) === match.you;
  const took = machineMovedLast ? `It took ${match.moves.at(-1)}. ` : "";
  if (winner) return `${took}The machine wins.`;
  if (match.isOver) return `${took}A draw.`;
  if (match.advice !== undefined) return `${took}Take square ${match.advice}.`;
  return `${took}Your move, as ${match.you}.`;
}

function hintsOnBoard() {
  const hints = {};
  if (showsHints) {
    for (const cell of match.open) {
      const { sign, forYou, tone } = VALUES[match.worth(cell)];
      hints[cell] = { text: `${sign}\n${forYou}`, said: "with perfect play", tone };
    }
  }
  if (match.advice !== undefined) hints[match.advice] = { text: "take\nthis", tone: "target" };
  return hints;
}

function redraw() {
  board.show(match.board, { last: match.moves.at(-1), open: match.open, hints: hintsOnBoard() });
  showChoices(match);
  setText(document.getElementById("status"), news());
  document.getElementById("off-line").hidden = !match.hasLeftTheLine;
  showChosenSide(document, match.record.side);
  enable(buttons.undo, match.youHaveMoved || earlierMatches.length > 0);
  buttons.hints.setAttribute("aria-pressed", showsHints);
  const failure = DATA.failures[weakSide()];
  buttons.show.hidden = !failure;
  buttons.show.setAttribute("aria-pressed", Boolean(match.guide));
  setText(buttons.show, `Show me how to ${failure?.kind === "loss" ? "beat" : "break"} it`);
}

function change(action) {
  action();
  notice.hidden = true;
  redraw();
  try {
    history.replaceState(earlierMatches, "", addressOf(match, showsHints));
  } catch {
    // Some browsers limit how often the address may change. The game goes on without it.
  }
}

function followAddress() {
  const address = readAddress(location.hash);
  change(() => {
    match = matchAt(address);
    showsHints = Boolean(address.showsHints);
  });
  if (address.problem) {
    notice.hidden = false;
    notice.textContent = `That address holds no possible game: ${address.problem}. Here is a new one.`;
  }
}

/* From anywhere else on the page, an arrow key goes to the board. */
function enterBoard(event) {
  if (!arrowOf(event) || event.defaultPrevented) return;
  event.preventDefault();
  board.focus(match.advice ?? match.open[0] ?? 0);
}

for (const button of document.querySelectorAll("[data-side]")) {
  onPress(button, () => start(records[button.dataset.side]));
}
addEventListener("keydown", enterBoard);
addEventListener("hashchange", followAddress);
followAddress();
