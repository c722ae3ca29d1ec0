/* The report page: draws its boards. */
const recordedSides = Object.keys(records);
let explorer = null;
if (recordedSides.length > 0) {
  explorer = new Explorer(document.getElementById("explorer"));
  const failingSide = recordedSides.find((side) => DATA.failures[side]);
  explorer.openWhereItFails(failingSide ?? recordedSides.at(-1));
}

function exploreFrom(side, start, moves) {
  explorer.open(side, start, moves);
  explorer.focus();
}

/* The `figure` of parts.html. */
function drawFigure(holder) {
  const { board, played, held } = holder.dataset;
  const cell = played === undefined ? undefined : Number(played);
  const hints = blunderHints(cell, JSON.parse(held), "");
  const isFree = board[cell] === ".";
  new Board(holder).show(isFree ? rules.play(board, cell) : board, { last: cell, hints });
}

for (const [id, failure] of Object.entries(DATA.failures)) {
  stepThrough(document.getElementById(`failure-${id}`), failure.side, failure, exploreFrom);
}
document.querySelectorAll("[data-board]").forEach(drawFigure);
for (const holder of document.querySelectorAll("[data-mark]")) {
  holder.append(drawnMark(holder.dataset.mark));
}
