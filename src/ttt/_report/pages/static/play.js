/* The play page: ties the match to the board, the panel, the buttons and the address. */
const HINTS = {
  l: { text: "▲\nyou win", said: "with perfect play", tone: "good" },
  d: { text: "=\ndraw", said: "with perfect play", tone: "plain" },
  w: { text: "▼\nyou lose", said: "with perfect play", tone: "bad" },
};
const notice = document.getElementById("notice");
let match;
let hinting = false;

const board = new Board(document.getElementById("board"), (cell) => change(() => match.play(cell)));
const start = (record, script) => change(() => (match = new Match(record, [], script)));
const weakSide = () => [match.record.side, ..."OX"].find((side) => DATA.failures[side]);
const buttons = actions(document, {
  undo: () => change(() => match.undo()),
  new: () => start(match.record),
  hints: () => change(() => (hinting = !hinting)),
  show() {
    start(records[weakSide()], DATA.failures[weakSide()]);
    board.focus(match.isOver ? 0 : match.scripted);
  },
});

function news() {
  if (match.fault) return `The machine ${match.fault}`;
  const winner = rules.winner(match.board);
  if (winner === match.you) return "You win.";
  const turn = match.lastTurn;
  const took = turn && turn.chosen === match.moves.at(-1) ? `It took ${turn.chosen}. ` : "";
  if (match.isOver) return took + (winner ? "The machine wins." : "A draw.");
  return took + (match.scripted >= 0 ? `Take square ${match.scripted}.` : `Your move, as ${match.you}.`);
}

function draw() {
  const hints = {};
  for (const cell of hinting ? match.open : []) hints[cell] = HINTS[match.worth(cell)];
  if (!match.isOver && match.scripted >= 0) hints[match.scripted] = { text: "take\nthis", tone: "target" };
  board.show(match.board, { last: match.moves.at(-1), open: match.open, hints });
  showChoices(match);
  setText(document.getElementById("status"), news());
  pressSide(document, match.record.side);
  enable(buttons.undo, match.canUndo);
  buttons.hints.setAttribute("aria-pressed", hinting);
  const failure = DATA.failures[weakSide()];
  buttons.show.hidden = !failure;
  setText(buttons.show, `Show me how to ${failure?.kind === "loss" ? "beat" : "break"} it`);
}

function change(action) {
  action();
  notice.hidden = true;
  draw();
  try {
    history.replaceState(null, "", addressOf(match));
  } catch {
    // Some browsers limit how often the address may change. The game goes on without it.
  }
}

function followAddress() {
  const { record, moves, problem } = readAddress(location.hash);
  change(() => (match = new Match(record, moves)));
  if (problem) {
    notice.hidden = false;
    notice.textContent = `That address holds no possible game: ${problem}. Here is a new one.`;
  }
}

for (const button of document.querySelectorAll("[data-side]")) {
  onPress(button, () => start(records[button.dataset.side]));
}
addEventListener("hashchange", followAddress);
followAddress();
