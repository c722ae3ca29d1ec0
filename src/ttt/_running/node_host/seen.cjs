// What the host has seen during the current call, or while the engine loads.
"use strict";

const seen = {
  isLoading: true,
  isFirstCall: true,
  /** Not so when a game is repeated. Nothing new is marked then, so that it runs as it really would. */
  isExploring: true,
  /**
   * What may have steered the engine, besides its board and its rolls. Each cause has one of
   * `source`, `remembered` and `unset`, as a reply does.
   */
  causes: new Set(),
  /** If so, the file has a program of its own, which the host does not run. */
  anyStandInUsed: false,
  standInUses: 0,
  standInUsed: "",
  standInRead: "",
};

function forgetStandIns() {
  Object.assign(seen, { standInUses: 0, standInUsed: "", standInRead: "" });
}

module.exports = { forgetStandIns, seen };
