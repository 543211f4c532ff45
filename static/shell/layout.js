// Measures where the controls are.
import { element } from "./dom.js";

const MESSAGE_HEIGHT = 38;

/** Whether the main pointer is a finger. */
export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

const PHONE = matchMedia("(max-width: 720px), (max-height: 460px)");
const PALETTE_IS_A_ROW = matchMedia("(max-width: 720px), (max-height: 640px)");

/** Whether the window is as small as a phone's, either way up. */
export const isPhone = () => PHONE.matches;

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
  // On a phone that is on its side, the view's buttons make way for a drawer, and a lesson's card is beside the board.
  if (drawer.width && toolbars.includes(zoom) && getComputedStyle(element("zoom")).visibility === "hidden")
    toolbars.pop();
  const isBeside = notes.height > 0 && notes.left > innerWidth / 3 && !drawer.width;
  const palette = element("palette").getBoundingClientRect();
  const isPaletteBelow = PALETTE_IS_A_ROW.matches && palette.width > 0;
  const upright = toolbars.filter((box) => box.height > box.width);
  const side = Math.max(0, ...upright.map((box) => Math.min(box.right, innerWidth - box.left)));
  const [above, below] = [true, false].map((isAbove) =>
    toolbars.filter((box) => box.height < box.width && box.top < innerHeight / 2 === isAbove && !hasSheet),
  );
  const isDocked = drawer.width > 0.9 * innerWidth && !hasSheet;
  if (isDocked) above.push(drawer);
  const ruleChip = element("other-rule").firstElementChild;
  if (ruleChip && !hasSheet) above.push(ruleChip.getBoundingClientRect());
  if (isPaletteBelow) below.push(palette);
  if (toolbars.length && controls.width) below.push(controls);
  // Most steps of a lesson bring a message, such as their period.
  const messagesTop = element("lesson").hidden
    ? innerHeight
    : element("messages").getBoundingClientRect().bottom - MESSAGE_HEIGHT;
  return {
    left: Math.max(side, isPaletteBelow ? 0 : palette.right) + gap,
    top: Math.max(top.bottom, isBeside ? 0 : notes.height && notes.bottom, ...above.map((box) => box.bottom)) + gap,
    right: (drawer.width && !hasSheet && !isDocked ? drawer.left : isBeside ? notes.left : innerWidth - side) - gap,
    bottom: (hasSheet ? drawer.top : Math.min(messagesTop, ...below.map((box) => box.top))) - gap,
  };
}

/** Whether the drawer is open across the bottom of a phone. */
export const isBottomSheet = () =>
  element("drawer").offsetWidth > 0.9 * innerWidth && !element("drawer").classList.contains("docked");
