/* The report page: draws its boards. */
const recorded = Object.keys(records);
const explorer = recorded.length ? new Explorer(document.getElementById("explorer")) : null;
explorer?.open(recorded.find((side) => DATA.failures[side]) ?? recorded.at(-1));

for (const [side, failure] of Object.entries(DATA.failures)) {
  stepThrough(document.getElementById(`failure-${side}`), side, failure, (...line) => {
    explorer.open(...line);
    explorer.focus();
  });
}
for (const holder of document.querySelectorAll("[data-board]")) new Board(holder).show(holder.dataset.board);
for (const holder of document.querySelectorAll("[data-mark]")) holder.append(drawnMark(holder.dataset.mark));
