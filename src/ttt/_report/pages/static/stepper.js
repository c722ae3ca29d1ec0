/* A bad line, as a strip of small boards and a large one to step through. */
function stepThrough(section, side, { kind, start, moves, blunder }, explore) {
  const boardAt = (step) => rules.after(moves.slice(0, step), start);
  const isBlunder = (step) => blunder?.ply === step - 1;
  const large = new Board(section.querySelector(".stage"));
  let current;

  function paint(board, step, held) {
    const hints = {};
    if (isBlunder(step)) {
      for (const cell of blunder.held) hints[cell] = { text: held, said: "would have held", tone: "held" };
      hints[moves[step - 1]] = { text: "??", said: "the move that threw it away", tone: "blunder" };
    }
    board.show(boardAt(step), { last: moves[step - 1], hints });
  }

  function caption(step) {
    const mover = step && rules.toMove(boardAt(step - 1));
    const who = mover === side ? "the engine" : "the opponent";
    const move = step ? `Move ${step}: ${who}, as ${mover}, takes ${moves[step - 1]}.` : "The start.";
    if (isBlunder(step)) return `${move} This throws the game away: ${blunder.held.join(" or ")} would have held.`;
    if (step < moves.length) return move;
    const ending = { loss: "The engine has lost.", crash: "Here the engine crashes.", illegal: "Here the engine plays an illegal move." };
    return `${move} ${ending[kind]}`;
  }

  function frame(step) {
    const picture = html("span", { "aria-hidden": true });
    paint(new Board(picture), step, "");
    const name = step ? `${rules.toMove(boardAt(step - 1))} on ${moves[step - 1]}` : "start";
    const button = html("button", { class: isBlunder(step) ? "bad" : "" }, picture, name + (isBlunder(step) ? " ??" : ""));
    onPress(button, () => go(step));
    const hidden = !step && start === rules.empty && moves.length;
    section.querySelector(".strip").append(html("li", hidden ? { hidden: "" } : {}, button));
    return button;
  }

  function go(step) {
    current = step;
    paint(large, step, "holds");
    section.querySelector(".caption").textContent = caption(step);
    frames.forEach((button, each) => button.setAttribute("aria-current", each === step && "step"));
    enable(buttons.back, step > 0);
    enable(buttons.next, step < moves.length);
  }

  const frames = Array.from({ length: moves.length + 1 }, (_, step) => frame(step));
  const buttons = actions(section, {
    back: () => go(current - 1),
    next: () => go(current + 1),
    explore: () => explore(side, start, moves.slice(0, current)),
  });
  go(blunder ? blunder.ply + 1 : moves.length);
}
