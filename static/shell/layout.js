// Measures the places that css/places.css lays out.
import { Trigger } from "../signals.js";
import { element } from "./dom.js";

const MESSAGE_HEIGHT = 42;
const MARGIN = 8;

/** Whether the main pointer is a finger. */
export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

const PHONE = matchMedia("(max-width: 720px), (max-height: 460px)");

/** Notified when the window changes size, or a phone's keyboard comes or goes. */
export const windowSize = new Trigger();
for (const target of [window, visualViewport]) target?.addEventListener("resize", () => windowSize.notify());
const spareSize = new Trigger();
new ResizeObserver(() => spareSize.notify()).observe(element("spare"));

/** Whether the window is as small as a phone's, either way up. */
export function isPhone() {
  windowSize.depend();
  return PHONE.matches;
}

/** Whether the tools are in a row across a phone that has room for seven of them. */
export const isUprightPhone = () => isPhone() && innerWidth >= 350 && innerHeight > 460;

/** The part of the window where the board can be seen, if only between controls, in CSS pixels. */
export function boardArea() {
  const [top, controls] = ["top", "controls"].map((id) => element(id).getBoundingClientRect());
  return {
    left: 0,
    top: top.bottom,
    right: innerWidth,
    bottom: controls.width >= innerWidth ? controls.top : innerHeight,
  };
}

/** The part of the window that no control covers, in CSS pixels. */
export function freeArea() {
  const { left, right, bottom } = element("middle").getBoundingClientRect();
  // Other bars come and go over the board. The Text tool's is left clear, so that it does not hide the words.
  const { top } = element(document.querySelector("#context form") ? "spare" : "middle").getBoundingClientRect();
  // In projector mode the toolbars hide themselves, so they may overlap the board.
  const isProjected = document.body.classList.contains("projector") && !isBottomSheet();
  // In a lesson, room is kept for a message, such as a pattern's period. On an upright phone, a task gets that room.
  const hasTask = document.body.matches(".with-drawing-task, .with-question");
  const isCramped = (hasTask && element("controls").offsetWidth >= innerWidth) || isBottomSheet();
  const forMessage = element("lesson").hidden || isCramped ? 0 : MESSAGE_HEIGHT;
  if (!isProjected) return { left, top, right, bottom: bottom - Math.max(forMessage, MARGIN / 2) };
  return {
    left: MARGIN,
    top,
    right: element("drawer").hidden ? innerWidth - MARGIN : right,
    bottom: forMessage ? bottom - forMessage : innerHeight - MARGIN,
  };
}

/**
 * Slide a bar from its place to just above a box, or else below it. It stays within the spare room, so it covers no control.
 * @param {HTMLElement} bar
 * @param {import("../board/camera.js").Box | null} box In CSS pixels. With none, the bar stays in its place.
 * @param {number} gap
 */
export function slideBeside(bar, box, gap) {
  bar.style.translate = "";
  if (!box) return;
  windowSize.depend();
  spareSize.depend(); // A bar at the bottom of the spare room must make way for a new message.
  const [home, spare] = [bar, element("spare")].map((one) => one.getBoundingClientRect());
  // A phone's keyboard covers the bottom of the window.
  const floor = Math.min(
    spare.bottom - MARGIN,
    visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight,
  );
  const above = box.top - gap - home.height;
  const readout = element("readout").getBoundingClientRect();
  const isOverReadout = home.right > readout.left && above < readout.bottom && above + home.height > readout.top;
  const top = Math.min(above < home.top || isOverReadout ? box.bottom + gap : above, floor - home.height);
  const slack = Math.max(0, (spare.width - home.width) / 2);
  const across = (box.left + box.right - home.left - home.right) / 2;
  bar.style.translate = `${Math.round(Math.min(Math.max(across, -slack), slack))}px ${Math.round(Math.max(top - home.top, 0))}px`;
}

/** Whether the drawer is open across the bottom of a phone. */
export const isBottomSheet = () =>
  element("drawer").offsetWidth > 0.9 * innerWidth && !element("drawer").classList.contains("docked");
