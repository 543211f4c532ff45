// The stops of the Speed slider, in generations a second. The last is as fast as the engine goes.
import { say, sayCount } from "../words.js";

/** @typedef {Pick<import("../app.js").App, "send">} Needs */
export const SPEEDS = [0.5, 1, 2, 3, 5, 10, 15, 20, 30, 60, 120, 250, 500, 1000, 2000, 4000, 8000, 16000, null];

/** @param {number | null} speed */
export const speedIndex = (speed) => SPEEDS.findIndex((stop) => stop === null || (speed !== null && stop >= speed));

/** @param {number | null} speed */
export function speedText(speed) {
  if (speed === null) return say("As fast as it goes");
  if (speed < 1) return say("1 step in {seconds} seconds", { seconds: 1 / speed });
  return sayCount("{count} step a second", "{count} steps a second", speed);
}

/**
 * @param {Needs} app
 * @param {number} index
 */
export function setSpeed(app, index) {
  const speed = SPEEDS[Math.min(Math.max(index, 0), SPEEDS.length - 1)];
  app.send({ type: "speed", speed }, { speed });
}
