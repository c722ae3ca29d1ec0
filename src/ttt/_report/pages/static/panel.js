/* Lists every square that was open to the machine, with its value under perfect play. */
const VALUES = {
  w: { sign: "▲", text: "machine wins", tone: "good" },
  d: { sign: "=", text: "draw", tone: "plain" },
  l: { sign: "▼", text: "machine loses", tone: "bad" },
};

function locator(cell) {
  const dot = (each) => `M${each % rules.width} ${Math.floor(each / rules.width)}h.8v.8h-.8z`;
  return svg("svg", { viewBox: `0 0 ${rules.width} ${rules.height}`, "aria-hidden": true },
    svg("path", { d: rules.cells.map(dot).join("") }), svg("path", { d: dot(cell), class: "here" }));
}

/* The rows are built once, so that a move changes only their words. */
const choiceRows = rules.cells.map((cell) => {
  const [sign, text, remark] = [html("i", { "aria-hidden": true }), html("span"), html("small")];
  const which = html("span", { class: "which" }, html("span", { class: "unseen" }, "Square "), `${cell} `);
  const value = html("span", {}, sign, text, " ");
  const row = html("li", {}, locator(cell), which, value, remark);
  document.getElementById("choices").append(row);
  return { row, value, sign, text, remark };
});

function showChoices(match) {
  const turn = match.lastTurn;
  const answer = turn && match.record.answer(turn.board);
  choiceRows.forEach(({ row, value, sign, text, remark }, cell) => {
    const worth = turn && VALUES[answer.values[cell]];
    row.hidden = !worth;
    if (!worth) return;
    row.classList.toggle("chosen", cell === turn.chosen);
    value.className = worth.tone;
    setText(sign, worth.sign);
    setText(text, worth.text);
    setText(remark, cell === turn.chosen ? "played" : answer.cells.includes(cell) ? "might have" : "");
  });
  setText(document.getElementById("about"), turn
    ? "Each square open to it on its last turn, and where perfect play leads from there."
    : "Once it has moved, this lists each square that was open to it, and where perfect play leads from there.");
}
