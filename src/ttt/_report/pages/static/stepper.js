/* A bad line, as a strip of small boards and a large one to step through.
   Step 0 is the start, and step 1 the board after the first move. */
const ENDINGS = {
  loss: "The engine has lost.",
  crash: "Here the engine crashes.",
  illegal: "Here the engine plays an illegal move.",
  claim: "",
};

/* `heldText` is written on the squares that would have held. */
function blunderHints(played, held, heldText, harm = "threw the game away") {
  const hints = {};
  for (const cell of held) hints[cell] = { text: heldText, said: "would have held", tone: "held" };
  if (played !== undefined) {
    hints[played] = { text: "??", said: `the move that ${harm}`, tone: "blunder" };
  }
  return hints;
}

function stepThrough(section, side, { kind, start, moves, blunder }, explore) {
  const boardAt = (step) => rules.after(moves.slice(0, step), start);
  const moverAt = (step) => rules.toMove(boardAt(step - 1));
  const isBlunder = (step) => blunder?.ply === step - 1;
  const isSetUp = start !== rules.empty;
  const large = new Board(section.querySelector(".stage"));
  let current;

  function paint(board, step, heldText) {
    const last = moves[step - 1];
    const harm = kind === "claim" ? "breaks the claim" : undefined;
    const hints = isBlunder(step) ? blunderHints(last, blunder.held, heldText, harm) : {};
    board.show(boardAt(step), { last, hints });
  }

  function whatHappens(step) {
    if (step === 0) return isSetUp ? "The set-up position." : "The start.";
    if (isBlunder(step)) return blunder.text;
    const who = moverAt(step) === side ? "The engine" : "The opponent";
    return `${who}, as ${moverAt(step)}, takes ${DATA.squareNames[moves[step - 1]]}.`;
  }

  function addFrame(step) {
    const picture = html("span", { "aria-hidden": true });
    paint(new Board(picture), step, "");
    const name = step === 0 ? "start" : `${moverAt(step)} on ${moves[step - 1]}`;
    const button = html("button", {}, picture, name);
    if (isBlunder(step)) {
      button.classList.add("bad");
      button.append(" ??");
    }
    onPress(button, () => go(step));
    const item = html("li", {}, button);
    item.hidden = step === 0 && !isSetUp && moves.length > 0;
    section.querySelector(".strip").append(item);
    return button;
  }

  function go(step) {
    current = step;
    paint(large, step, "holds");
    const ending = step === moves.length ? ` ${ENDINGS[kind]}` : "";
    section.querySelector(".caption").textContent = whatHappens(step) + ending;
    frames.forEach((button, each) => {
      button.setAttribute("aria-current", each === step ? "step" : "false");
    });
    enable(buttons.back, step > 0);
    enable(buttons.next, step < moves.length);
  }

  const frames = Array.from({ length: moves.length + 1 }, (_, step) => addFrame(step));
  const buttons = wireButtons(section, {
    back: () => go(current - 1),
    next: () => go(current + 1),
    explore: () => explore(side, start, moves.slice(0, current)),
  });
  go(blunder ? blunder.ply + 1 : moves.length);
}
