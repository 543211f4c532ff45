// Measures where the controls are.
import { element } from "./dom.js";

/** The part of the window that no control covers, in CSS pixels. */
export function freeArea() {
  const gap = 10;
  const [top, notes, tools, zoom, controls, drawer] = ["top", "notes", "tools", "zoom", "controls", "drawer"].map(
    (id) => element(id).getBoundingClientRect(),
  );
  const hasSheet = isBottomSheet();
  // In projector mode the toolbars hide themselves, so they may overlap the board.
  const toolbars = document.body.classList.contains("projector") ? [] : [tools, zoom].filter((box) => box.width);
  const side = Math.max(0, ...toolbars.filter((box) => box.height > box.width).map((box) => box.right));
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
