// The tools. Each is a small state machine for one gesture: it is given cells, and knows nothing of pointers.
import { spanning } from "../board/rects.js";

/** @import { Cell } from "../board/camera.js" */
/** @import { Rect } from "../net/frame.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Stroke } from "./stroke.js" */

/**
 * @typedef {{moveTo: (cell: Cell) => void, finish: () => void, cancel: () => void}} Gesture
 * @typedef {(editor: Editor, start: Cell) => Gesture} Tool
 */

/**
 * @param {Editor} editor
 * @param {Cell} start
 * @param {number} state
 * @param {(cell: Cell) => Cell[]} [corners] Given for a shape, which is redrawn through these corners on each move.
 * @returns {Gesture}
 */
function drawing(editor, start, state, corners) {
  let stroke = editor.newStroke(start, state);
  return {
    moveTo(cell) {
      if (corners) {
        editor.removeStroke(stroke);
        stroke = editor.newStroke(start, state);
      }
      for (const corner of corners?.(cell) ?? [cell]) stroke.moveTo(corner);
    },
    finish: () => editor.commitStroke(stroke),
    cancel: () => editor.removeStroke(stroke),
  };
}

/**
 * The thin pencil erases when it starts on a cell that it would not change. Under a rule of many states only a tap
 * erases, since in Wireworld a branch is drawn by dragging from a wire.
 * @type {Tool}
 */
function pencil(editor, start) {
  const erases = editor.brush === 1 && editor.stateAt(start) === editor.pen;
  let gesture = drawing(editor, start, erases ? 0 : editor.pen);
  let mayBeTap = erases && editor.hasStates;
  return {
    moveTo(cell) {
      if (mayBeTap && (cell.x !== start.x || cell.y !== start.y)) {
        gesture.cancel();
        [gesture, mayBeTap] = [drawing(editor, start, editor.pen), false];
      }
      gesture.moveTo(cell);
    },
    finish: () => gesture.finish(),
    cancel: () => gesture.cancel(),
  };
}

/** @type {Tool} */
function selecting(editor, start) {
  const before = editor.selection;
  editor.selection = null;
  return {
    moveTo(cell) {
      if (editor.selection || cell.x !== start.x || cell.y !== start.y) editor.select(spanning(start, cell));
    },
    finish() {},
    cancel: () => editor.select(before),
  };
}

/**
 * @param {Editor} editor
 * @param {Cell} start
 * @param {Rect} from
 * @returns {Gesture}
 */
function moving(editor, start, from) {
  const cells = editor.selectionEdits.visibleCells(from) ?? [];
  const putBack = () => Object.assign(editor, { selection: from, dragged: null });
  let to = from;
  return {
    moveTo(cell) {
      to = { ...from, x: from.x + cell.x - start.x, y: from.y + cell.y - start.y };
      editor.selection = to;
      editor.dragged = { origin: to, cells };
    },
    finish: () => (to.x === from.x && to.y === from.y ? putBack() : editor.selectionEdits.move(from, to)),
    cancel: putBack,
  };
}

/** @satisfies {Record<string, Tool>} */
export const TOOLS = {
  pencil,
  eraser: (editor, start) => drawing(editor, start, 0),
  line: (editor, start) => drawing(editor, start, editor.pen, (end) => [end]),
  rectangle: (editor, start) =>
    drawing(editor, start, editor.pen, (end) => [{ x: end.x, y: start.y }, end, { x: start.x, y: end.y }, start]),
  select(editor, start) {
    const { selection } = editor;
    return selection && editor.isSelected(start) ? moving(editor, start, selection) : selecting(editor, start);
  },
};

/**
 * The gesture that places a floating pattern.
 * @type {Tool}
 */
export const placing = (editor) => ({
  moveTo() {},
  finish: () => editor.place(),
  cancel() {},
});
