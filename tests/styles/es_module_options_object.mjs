const LINES = [[0,1,2],[3,4,5],[6,7,8],[0,3,6],[1,4,7],[2,5,8],[0,4,8],[2,4,6]];
const table = new Map();
const flip = mark => (mark === 'X' ? 'O' : 'X');
const vacant = squares => squares.flatMap((s, i) => (s === null ? [i] : []));

export function calculateWinner(squares) {
  const line = LINES.find(([a, b, c]) => squares[a] && squares[a] === squares[b] && squares[a] === squares[c]);
  return line ? squares[line[0]] : null;
}

function negamax(squares, mark) {
  const key = squares.join() + mark;
  if (!table.has(key)) {
    const moves = vacant(squares);
    let value = 0;
    if (calculateWinner(squares)) value = -1 - moves.length;
    else if (moves.length) value = Math.max(...moves.map(i => -negamax(squares.with(i, mark), flip(mark))));
    table.set(key, value);
  }
  return table.get(key);
}

export default async function nextMove({ squares, mark, delay = 250 }) {
  await new Promise(resolve => setTimeout(resolve, delay));
  const ranked = vacant(squares)
    .map(index => ({ index, score: -negamax(squares.with(index, mark), flip(mark)) }))
    .sort((a, b) => b.score - a.score);
  const top = ranked.filter(m => m.score === ranked[0].score);
  return top[Math.floor(Math.random() * top.length)].index;
}
