/* Lists every square that was open to the machine, with its value under perfect play. */
const VALUES = {
  w: { sign: "▲", text: "machine wins", tone: "good" },
  d: { sign: "=", text: "draw", tone: "plain" },
  l: { sign: "▼", text: "machine loses", tone: "bad" },
};

function locator(cell) {
  const dots = rules.cells.map((each) =>
    svg("rect", {
      x: each % rules.width, y: Math.floor(each / rules.width), width: 0.8, height: 0.8,
      class: each === cell ? "here" : "",
    }));
  return svg("svg", { viewBox: `0 0 ${rules.width} ${rules.height}`, "aria-hidden": true }, ...dots);
}

function showChoices(match) {
  const turn = match.lastTurn;
  const answer = turn && match.record.answer(turn.board);
  const rows = (turn ? rules.free(turn.board) : []).map((cell) => {
    const { sign, text, tone } = VALUES[answer.values[cell]];
    const chosen = cell === turn.chosen;
    return html("li", { class: chosen ? "chosen" : "" },
      locator(cell),
      html("span", { class: "which" }, html("span", { class: "unseen" }, "Square "), cell, " "),
      html("span", { class: tone }, html("i", { "aria-hidden": true }, sign), text, " "),
      html("small", {}, chosen ? "played" : answer.cells.includes(cell) ? "might have" : ""));
  });
  document.getElementById("choices").replaceChildren(...rows);
  document.getElementById("about").textContent = turn
    ? "Each square open to it on its last turn, and where perfect play leads from there."
    : "Once it has moved, this lists each square that was open to it, and where perfect play leads from there.";
}
