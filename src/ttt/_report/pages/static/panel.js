/* Lists every square that was open to the machine, with its value under perfect play. */

/* By what a move is worth to the machine. Here and on the board, green and ▲ are good for you. */
const VALUES = {
  w: { sign: "▼", tone: "bad", forMachine: "machine wins", forYou: "you lose" },
  d: { sign: "=", tone: "plain", forMachine: "draw", forYou: "draw" },
  l: { sign: "▲", tone: "good", forMachine: "machine loses", forYou: "you win" },
};

/* A tiny board that shows where a square is. */
function locator(cell) {
  const dot = (each) => `M${rules.column(each)} ${rules.row(each)}h.8v.8h-.8z`;
  const all = svg("path", { d: rules.cells.map(dot).join("") });
  const here = svg("path", { d: dot(cell), class: "here" });
  return svg(
    "svg",
    { viewBox: `0 0 ${rules.width} ${rules.height}`, "aria-hidden": true },
    all,
    here,
  );
}

/* The rows are built once, so that a move changes only their words. */
const choiceRows = rules.cells.map((cell) => {
  const which = html(
    "span",
    { class: "which" },
    html("span", { class: "unseen" }, "Square "),
    `${cell} `,
  );
  const sign = html("i", { "aria-hidden": true });
  const text = html("span");
  const value = html("span", {}, sign, text, " ");
  const remark = html("small");
  const row = html("li", {}, locator(cell), which, value, remark);
  document.getElementById("choices").append(row);
  return { row, value, sign, text, remark };
});

function remarkOn(cell, turn) {
  if (cell === turn.chosen) return "played";
  return turn.answer.cells.includes(cell) ? "might have" : "";
}

function showChoices(match) {
  const turn = match.lastTurn;
  choiceRows.forEach(({ row, value, sign, text, remark }, cell) => {
    const worth = turn && VALUES[turn.answer.values[cell]];
    row.hidden = !worth;
    if (!worth) return;
    row.classList.toggle("chosen", cell === turn.chosen);
    value.className = worth.tone;
    setText(sign, worth.sign);
    setText(text, worth.forMachine);
    setText(remark, remarkOn(cell, turn));
  });
  const about = turn
    ? "Each square open to it on its last turn, and where perfect play leads from there."
    : "Once it has moved, this lists each square that was open to it, and where perfect play leads from there.";
  setText(document.getElementById("about"), about);
}
