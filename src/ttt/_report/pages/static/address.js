/* The address holds the game, as in #as=X&moves=0,4. `as` is the person's side. */
const addressOf = (match) => `#as=${match.you}&moves=${match.moves.join(",")}`;

function whyNot(word, board, record) {
  if (!/^\d+$/.test(word) || Number(word) >= board.length) return `“${word.slice(0, 20)}” is no square`;
  const cell = Number(word);
  if (rules.isOver(board)) return "its moves go on after the game is over";
  if (board[cell] !== ".") return `square ${cell} is taken twice`;
  if (rules.toMove(board) === record.side && !record.answer(board).cells.includes(cell)) {
    return `the machine never takes square ${cell} there`;
  }
  return null;
}

/* Returns {record, moves}, and with them a `problem` if the address names no possible game. */
function readAddress(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const refused = (problem, record = records[DATA.machine]) => ({ record, moves: [], problem });
  if (hash.length > 1 && !fields.has("as") && !fields.has("moves")) {
    return refused("it should look like #as=X&moves=0,4");
  }
  const you = fields.get("as")?.toUpperCase() ?? rules.other(DATA.machine);
  if (you !== "X" && you !== "O") return refused("the side must be X or O");
  const record = records[rules.other(you)];
  if (!record) return refused(`this engine is not recorded as ${rules.other(you)}`);
  const moves = [];
  for (const word of fields.get("moves")?.match(/[^,\s]+/g) ?? []) {
    const problem = whyNot(word, rules.after(moves), record);
    if (problem) return refused(problem, record);
    moves.push(Number(word));
  }
  return { record, moves };
}
