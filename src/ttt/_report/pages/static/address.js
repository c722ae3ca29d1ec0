/* The address holds the game, as in #as=X&guide&hints&moves=0,4. `as` is the person's side. */
function addressOf(match, showsHints) {
  const fields = [`as=${match.you}`];
  if (match.guide) fields.push("guide");
  if (showsHints) fields.push("hints");
  fields.push(`moves=${match.moves.join(",")}`);
  return `#${fields.join("&")}`;
}

function whyNoMove(word, moves, record) {
  const board = rules.after(moves);
  const cell = Number(word);
  if (!/^\d+$/.test(word) || cell >= board.length) return `“${word.slice(0, 20)}” is no square`;
  if (rules.isOver(board)) return "its moves go on after the game is over";
  if (board[cell] !== ".") return `square ${cell} is taken twice`;
  if (rules.toMove(board) === record.side && !record.answerAfter(moves).cells.includes(cell)) {
    return `the machine never takes square ${cell} there`;
  }
  return null;
}

/* Returns {record, moves, isGuided, showsHints}. If the address names no possible game, these
   are for a new one, and `problem` says why. */
function readAddress(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const refused = (problem, record = records[DATA.machine]) => ({ record, moves: [], problem });
  const isKnown = ["as", "moves", "guide", "hints"].some((name) => fields.has(name));
  if (hash.length > 1 && !isKnown) return refused("it should look like #as=X&moves=0,4");

  const you = fields.get("as")?.toUpperCase() ?? rules.other(DATA.machine);
  if (you !== "X" && you !== "O") return refused("the side must be X or O");
  const record = records[rules.other(you)];
  if (!record) return refused(`this engine is not recorded as ${rules.other(you)}`);

  const moves = [];
  for (const word of fields.get("moves")?.match(/[^,\s]+/g) ?? []) {
    const problem = whyNoMove(word, moves, record);
    if (problem) return refused(problem, record);
    moves.push(Number(word));
  }
  return { record, moves, isGuided: fields.has("guide"), showsHints: fields.has("hints") };
}
