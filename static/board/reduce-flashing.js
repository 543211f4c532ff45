// A fast board flashes. With "Reduce flashing" on, at most three generations a second are shown.

/** @import { Frame } from "../net/frame.js" */

const INTERVAL_MS = 360;

/**
 * @param {() => boolean} isOn
 * @param {(frame: Frame, isFirst: boolean) => void} show
 * @returns {typeof show}
 */
export function throttleFrames(isOn, show) {
  let [timer, shownAt, generation] = [0, 0, ""];
  /** @type {Frame["about"]} */
  let skippedAbout;
  return function onFrame(frame, isFirst) {
    clearTimeout(timer);
    frame.about ??= skippedAbout; // The server sends each `about` once, perhaps in a frame that was skipped.
    const isNew = frame.status.generation !== generation || frame.status.playing;
    const wait = shownAt + INTERVAL_MS - performance.now();
    skippedAbout = undefined;
    if (isOn() && isNew && !isFirst && wait > 0) {
      skippedAbout = frame.about;
      timer = setTimeout(() => onFrame(frame, false), wait);
      return;
    }
    if (isNew) [shownAt, generation] = [performance.now(), frame.status.generation];
    show(frame, isFirst);
  };
}
