const Gameboard = (() => {
  const squares = Array(9).fill(null);
  const get = () => [...squares];
  const set = (i, sign) => { squares[i] = sign; };
  return { get, set };
})();

const Computer = (() => {
  const lines = [[0,1,2],[3,4,5],[6,7,8],[0,3,6],[1,4,7],[2,5,8],[0,4,8],[2,4,6]];
  const wins = (b, sign) => lines.some(l => l.every(i => b[i] === sign));
  const minimax = (b, sign) => {
    if (wins(b, 'O')) return { score: 1 };
    if (wins(b, 'X')) return { score: -1 };
    let best = null;
    for (let i = 0; i < 9; i++) {
      if (b[i] !== null) continue;
      b[i] = sign;
      const { score } = minimax(b, sign === 'O' ? 'X' : 'O');
      b[i] = null;
      if (!best || (sign === 'O' ? score > best.score : score < best.score)) best = { index: i, score };
    }
    return best || { score: 0 };
  };
  const choose = () => {
    const b = Gameboard.get();
    // the first reply is slow to search, so any corner will do
    if (b.filter(Boolean).length < 2) return b[0] ? 8 : 0;
    return minimax(b, 'O').index;
  };
  return { choose, wins };
})();

(function displayController() {
  const fields = document.querySelectorAll('.field');
  const done = b => b.every(Boolean) || Computer.wins(b, 'X') || Computer.wins(b, 'O');
  fields.forEach((field, i) => field.addEventListener('click', () => {
    if (Gameboard.get()[i] || done(Gameboard.get())) return;
    Gameboard.set(i, 'X');
    if (!done(Gameboard.get())) Gameboard.set(Computer.choose(), 'O');
    Gameboard.get().forEach((sign, n) => { fields[n].textContent = sign || ''; });
  }));
})();
