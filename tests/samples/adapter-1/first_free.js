const cells = Array(9).fill("");

function pick(mark) {
  setTimeout(() => {
    cells[cells.indexOf("")] = mark;
  }, 500);
}
