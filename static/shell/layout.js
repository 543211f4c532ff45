// Measures where the controls are.
import { element } from "./dom.js";

/** Whether the main pointer is a finger. */
export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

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
  const gap = 10;
  const [top, notes, tools, zoom, controls, drawer] = ["top", "notes", "tools", "zoom", "controls", "drawer"].map(
    (id) => element(id).getBoundingClientRect(),
  );
  const hasSheet = isBottomSheet();
  // In projector mode the toolbars hide themselves, so they may overlap the board.
  const toolbars = document.body.classList.contains("projector") ? [] : [tools, zoom].filter((box) => box.width);
  const upright = toolbars.filter((box) => box.height > box.width);
  const side = Math.max(0, ...upright.map((box) => Math.min(box.right, innerWidth - box.left)));
  const [above, below] = [true, false].map((isAbove) =>
    toolbars.filter((box) => box.height < box.width && box.top < innerHeight / 2 === isAbove && !hasSheet),
  );
  const isDocked = drawer.width > 0.9 * innerWidth && !hasSheet;
  if (isDocked) above.push(drawer);
  if (toolbars.length && controls.width) below.push(controls);
  return {
    left: side + gap,
    top: Math.max(top.bottom, notes.height && notes.bottom, ...above.map((box) => box.bottom)) + gap,
    right: (drawer.width && !hasSheet && !isDocked ? drawer.left : innerWidth - side) - gap,
    bottom: (hasSheet ? drawer.top : Math.min(innerHeight, ...below.map((box) => box.top))) - gap,
  };
}

/** Whether the drawer is open across the bottom of a phone. */
export const isBottomSheet = () =>
  element("drawer").offsetWidth > 0.9 * innerWidth && !element("drawer").classList.contains("docked");
