// Random numbers that fill a silent sound, one for each sample, are noise and no part of the game.
// The sound library of p5.js takes a quarter of a million as it loads.

const ANY_ROLL = 0.75;
let sound = null; // the samples that the page has just asked for, and how many rolls they have had

function endSound() {
  if (sound?.rolls && (sound.rolls < sound.samples.length || !sound.samples.at(-1)))
    noteUnseenSource("a random number that seemed to be for a sound");
  sound = null;
}

/** Whether each roll so far has filled the next sample, and there is another to fill. */
function isBeingFilled({ samples, rolls }) {
  if (!rolls) return samples.every((sample) => sample === 0);
  return samples[rolls - 1] !== 0 && samples[rolls] === 0;
}

const samplesOf = AudioBuffer.prototype.getChannelData;
AudioBuffer.prototype.getChannelData = function (channel) {
  endSound();
  queueMicrotask(endSound);
  sound = { samples: samplesOf.call(this, channel), rolls: 0 };
  return sound.samples;
};

const rollForTheGame = Math.random;
Math.random = () => {
  if (sound && !isBeingFilled(sound)) endSound();
  if (!sound) return rollForTheGame();
  sound.rolls++;
  return ANY_ROLL;
};
