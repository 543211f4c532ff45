// Labels and arrows on the board.

/** @import { Tool } from "../edit/tools.js" */

export class Annotations {
  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.app = app;
    /** @type {Tool} */
    const tool = () => ({ moveTo() {}, finish() {}, cancel() {} });
    this.tools = { label: tool, arrow: tool };
  }

  /** Drop whatever is half made. Returns whether there was anything. */
  escape() {
    return false;
  }

  /** Called after each change and each redraw. */
  render() {}

  /** @param {import("../board/painter.js").PaintTarget} _target */
  paint(_target) {}
}
