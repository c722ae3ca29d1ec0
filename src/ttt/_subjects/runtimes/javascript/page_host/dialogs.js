// Answers alert, confirm and prompt at once, and keeps the errors that the page throws.
//
// A dialog cannot be left open. So its other answers are offered as controls afterwards, and to
// choose one, ttt starts the page again with that answer ready.

const FROZEN = Symbol("the game is over, and the page must not wipe the board");
const MOST_ANSWERS = 8;
const dialogs = [];
const questions = []; // of the dialogs since the latest command: their words and the other answers
const errors = [];

function noteWords(...lines) {
  for (const line of lines) if (line && !dialogs.includes(line)) dialogs.push(line);
}

function answersTo(question, suggested) {
  const listed =
    question.match(/\b\d\b|\b[XO]\b|\p{L}+(?=\s*[/,)]|\s+or\b)|(?<=[/,]\s*|\bor\s+)\p{L}+/gu) ?? [];
  const answers = new Set([suggested, ...listed, "ttt"].filter(Boolean).map(String));
  return [...answers].slice(0, MOST_ANSWERS);
}

function showDialog(message, answers) {
  const words = tidy(String(message ?? ""));
  dialogs.push(readsWords ? String(message ?? "") : words);
  observe();
  if (isFrozen) throw FROZEN;
  if (isInGame) return null;
  // A page that asks again did not like the answer.
  const timesAsked = questions.filter((question) => question.words === words).length;
  const ready = timesAsked ? null : pageLoad().answers[words];
  const answer = ready ?? answers[timesAsked % answers.length];
  questions.push({ words, others: ready ? [] : answers.filter((other) => other !== answer) });
  return answer;
}

window.alert = (message) => void showDialog(message, ["OK"]);
window.confirm = (message) => showDialog(message, ["OK", "Cancel"]) === "OK";
window.prompt = (message, suggested) => showDialog(message, answersTo(String(message), suggested));
window.open = () => null;
window.print = () => {};

function dialogControls() {
  return questions.flatMap(({ words, others }) =>
    others.map((answer) => ({ words: `${answer} (${words})`, answers: { [words]: answer } })),
  );
}

function noteError(error, place = "") {
  if (error === FROZEN) return;
  const trace = error?.stack
    ?.split("\n")
    .filter((line) => !line.includes("<anonymous>:"))
    .join("\n");
  const words = trace?.includes(location.origin) ? trace : `${error} ${place}`;
  const folder = new URL(".", location).href;
  errors.push(words.replaceAll(folder, "").replaceAll(`${location.origin}/`, "").trim());
}

listen(window, "error", (event) =>
  noteError(event.error ?? event.message, `at ${event.filename}:${event.lineno}`),
);
listen(window, "unhandledrejection", ({ reason }) => {
  // A sound that may not play, or a request that was blocked, is no fault of the game.
  if (!(reason instanceof DOMException) && !/fetch/.test(reason?.message)) noteError(reason);
});
