// What the host has seen during the current call, or while the engine loads.
"use strict";

const seen = {
  isLoading: true,
  /** The rolls that are being explored. A game that is repeated has none, and no taint either. */
  exploration: null,
  hasLooped: false,
  /** What it used that cannot be enumerated, such as "the clock". */
  sources: new Set(),
  standInUses: 0,
  standInUsed: "",
  standInRead: "",
};

function forgetStandIns() {
  Object.assign(seen, { standInUses: 0, standInUsed: "", standInRead: "" });
}

module.exports = { forgetStandIns, seen };
