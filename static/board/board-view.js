// A board on a canvas, with its camera, its tools and its pointers. It is given frames by a source, and hands edits to a
// sink, and knows nothing else of where the board lives. So it works with a server's room, or with no server at all.

import { Editor } from "../edit/editor.js";
import { flush, watch } from "../signals.js";
import { CellImage } from "./cell-image.js";
import { listenForPointers } from "./pointers.js";
import { rectOf } from "./rects.js";
import { Surface } from "./surface.js";
import { Viewport } from "./viewport.js";

/** @import { EditorOptions, EditSink } from "../edit/editor.js" */
/** @import { Frame, Rect } from "../net/frame.js" */
/** @import { Watch } from "../net/protocol.js" */
/** @import { SurfaceOptions } from "./surface.js" */
/** @import { Layout } from "./viewport.js" */

/**
 * @typedef {object} FrameSource
 * @property {number} maxViewPixels The most columns or rows that a frame can have.
 * @property {(show: (frame: Frame, isAnotherBoard?: boolean) => void) => void} listen Called once, with where frames go.
 * @property {(view: Watch) => void} request Asks for frames of this view from now on. It may be asked the same again.
 *
 * @typedef {object} ViewOptions
 * @property {Layout} [layout] By default, nothing covers the canvas.
 * @property {() => {view?: Rect | null, subject?: Rect}} [opening] What a new board is fitted to. See `Viewport.fit`.
 * @property {() => void} [beforePress] Called when a pointer is about to use the tool, which this may change.
 */

export class BoardView {
  cellImage = new CellImage();
  #options;

  /**
   * @param {HTMLCanvasElement} canvas It must be at the window's top left corner. Its colours are CSS variables.
   * @param {FrameSource} source
   * @param {EditSink} sink
   * @param {ViewOptions & EditorOptions & SurfaceOptions} [options]
   */
  constructor(canvas, source, sink, options = {}) {
    this.#options = options;
    const whole = () => ({ left: 0, top: 0, right: canvas.clientWidth, bottom: canvas.clientHeight });
    const layout = options.layout ?? { freeArea: whole, boardArea: whole, isBottomSheet: () => false };
    /** @type {Viewport} */
    this.viewport = new Viewport(layout, () => this.editor.keepMirrorInView());
    /** @type {Editor} */
    this.editor = new Editor(this.viewport, this.cellImage, sink, options);
    this.surface = new Surface(canvas, this, options);
    listenForPointers(this, options);
    source.listen((frame, isAnotherBoard) => this.#show(frame, isAnotherBoard));
    watch(() => source.request(this.viewport.watchCommand(source.maxViewPixels)));
  }

  /**
   * @param {Frame} frame
   * @param {boolean} [isAnotherBoard] Whether it has nothing to do with the last frame, even if their placements match.
   */
  #show(frame, isAnotherBoard) {
    const { viewport, editor, cellImage } = this;
    const [{ status }, last] = [frame, isAnotherBoard ? null : viewport.status];
    if (last && last.generation === last.timeline[0] && status.generation !== last.generation) viewport.rememberStart();
    viewport.status = status;
    cellImage.setFrame(frame);
    viewport.setHexagonal(cellImage.about?.is_hexagonal ?? false);
    if (last?.placement !== status.placement) {
      editor.reset();
      flush(); // The fit depends on the room that the rest of the page takes.
      const [{ about }, opening] = [cellImage, this.#options.opening?.()];
      viewport.showNewBoard(opening?.view ?? rectOf(about?.view), about?.keep_in_view ?? false, opening?.subject);
    } else if (String(status.bounds) !== String(last.bounds)) {
      if (!editor.isBusy) viewport.widenSubject();
      if (!status.playing && !last.playing) viewport.findPattern();
    }
  }
}
