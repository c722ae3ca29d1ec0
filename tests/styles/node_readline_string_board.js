const readline = require('readline');
const rl = readline.createInterface({ input: process.stdin, output: process.stdout });

const WIN = /^(?:...)*([xo])\1\1|([xo])..\2..\2|^([xo])...\3...\3|^..([xo]).\4.\4/;
const known = {};
const put = (s, i, c) => s.slice(0, i) + c + s.slice(i + 1);

function solve(s, c) {
  if (known[s + c]) return known[s + c];
  if (WIN.test(s)) return [-1, s];
  let best = null;
  for (let i = 0; i < 9; i++) {
    if (s[i] !== '-') continue;
    const next = put(s, i, c);
    const v = -solve(next, c === 'x' ? 'o' : 'x')[0];
    if (!best || v > best[0]) best = [v, next];
  }
  return (known[s + c] = best || [0, s]);
}

function respond(state) {
  console.time('think');
  const next = solve(state, 'o')[1];
  console.timeEnd('think');
  return next;
}

function ask(state) {
  console.log(state.match(/.../g).join('\n'));
  if (WIN.test(state) || !state.includes('-')) return rl.close();
  rl.question('Your move (1-9): ', answer => {
    ask(state[answer - 1] === '-' ? respond(put(state, answer - 1, 'x')) : state);
  });
}

ask('---------');
