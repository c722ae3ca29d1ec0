// Holds Math.random to the script that came with the latest command.

let exploration; // undefined until the first script is read
let unseenSource = "";

function noteUnseenSource(source) {
  unseenSource ||= source;
}

function beginScript(script) {
  exploration = __ttt.follow(script, pageLoad().setup.most_branches, true);
  unseenSource = "";
}

/** The first script is read late, because nothing says that it is set before this code runs. */
function beginFirstScript() {
  if (exploration === undefined) beginScript(pageLoad().command.script);
}

/** Libraries such as React and jQuery make up names from random digits as they load. */
function forgiveRandomNames() {
  exploration?.sampledAs.delete("text");
}

function rollsTaken() {
  const taken = __ttt.taken();
  return { ...taken, unseen_source: unseenSource || taken.unseen_source };
}

before(Math, "random", () => {
  beginFirstScript();
  // An observation just before each roll shows which rolls came only after the game had ended.
  if (isInGame && mutations.takeRecords().length) {
    finishAnimations(); // or a mark that fades in would not show yet
    observe();
    isMutated = true; // the observer no longer hears of these changes
  }
});
for (const name of ["getRandomValues", "randomUUID"]) {
  if (crypto[name]) before(crypto, name, () => noteUnseenSource(`crypto.${name}`));
}
