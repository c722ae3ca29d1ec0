// Intl reads the clock by itself when it is given no date. This has it ask `Date`, which is watched.
"use strict";

const { prototype } = Intl.DateTimeFormat;
const { format, formatToParts } = Object.getOwnPropertyDescriptors(prototype);

Object.defineProperty(prototype, "format", {
  get() {
    return (date = Date.now()) => format.get.call(this)(date);
  },
});
prototype.formatToParts = function (date = Date.now()) {
  return formatToParts.value.call(this, date);
};
