// Has the server size a new room's board to this screen, and again if the window is resized before the board is used.
import { isTyping } from "./dom.js";
import { boardArea, freeArea, isTouchScreen } from "./layout.js";

/** @import { Frame } from "../net/frame.js" */
/** @import { FitScreen, Status } from "../net/protocol.js" */
/** @typedef {Pick<import("../app.js").App, "emit" | "state" | "status">} Needs */

// The sides of a cell are in CSS pixels.
const FINGER_CELL = 20;
const MOUSE_CELL = 12;
const MAX_SIDE_CELLS = 256;
const RESIZE_MS = 150;

/**
 * Returns a frame listener that keeps back a board's first frames until the board has been fitted.
 * @param {Needs} app
 * @param {(frame: Frame, isFirst: boolean) => void} show
 * @returns {typeof show}
 */
export function fittingScreen(app, show) {
  let timer = 0;
  addEventListener("resize", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // Some phones shrink the window for their keyboard.
      const command = app.status && !isTyping(document.activeElement) && fitCommand(app, app.status);
      if (command) app.emit(command);
    }, RESIZE_MS);
  });

  /** @type {Frame | null} */
  let kept = null;
  return async (frame, isFirst) => {
    const command = isFirst && fitCommand(app, frame.status);
    if (!kept && !command) return show(frame, isFirst);
    kept = { ...frame, about: frame.about ?? kept?.about };
    if (!command) return;
    const { dropped } = await app.emit(command);
    const newest = kept;
    kept = null;
    if (!dropped) show(newest, true);
  };
}

/**
 * The command that fits the board. Null if it has this screen's size already, or this browser may not fit it.
 * @param {Needs} app
 * @param {Status} status
 * @returns {FitScreen | null}
 */
function fitCommand({ state }, status) {
  if (!status.fits_screens || state.seat?.number !== null || !innerWidth) return null;
  const [area, free] = [boardArea(), freeArea()];
  const [width, height] = [area.right - area.left, Math.max(1, area.bottom - area.top)];
  const wanted = Math.max(isTouchScreen() ? FINGER_CELL : MOUSE_CELL, Math.max(width, height) / (MAX_SIDE_CELLS - 1));
  const cell = Math.ceil(wanted * devicePixelRatio) / devicePixelRatio;
  /** @type {[number, number]} */
  const size = [Math.ceil(width / cell), Math.ceil(height / cell)];
  if (status.fills_screen && String(size) === String(status.size)) return null;
  /** @param {number} pixels */
  const cells = (pixels) => Math.max(0, Math.round(pixels / cell));
  // The opening pattern goes one row higher, so that the hint does not cover it on a phone that is on its side.
  const [x, y] = [cells(free.left - area.left), cells(free.top - area.top - cell)];
  return { type: "fitscreen", size, free: [x, y, cells(free.right - free.left), cells(free.bottom - free.top)] };
}
