// What the Learn drawer has going on, and what that draws over the board. Every answer is the server's.
import { element } from "../shell/dom.js";
import { Census } from "./census.js";
import { Challenges } from "./challenges.js";
import { CheckDialog } from "./check-dialog.js";
import { WalkDialog } from "./in-place-dialog.js";
import { Prediction } from "./prediction.js";
import { explained, paintNeighbours, paintOverlays } from "./why.js";

/** @typedef {import("../net/frame.js").Status} Status */

const ENDING_MS = 12000;

export class Learn {
  #app;
  #changes = 0;
  #spokenOf = "";

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    const changed = () => {
      this.#changes++;
      app.update();
      app.surface.redraw();
    };
    /** @type {Prediction} */
    this.prediction = new Prediction(app, changed);
    /** @type {Census} */
    this.census = new Census(app, changed);
    /** @type {Challenges} */
    this.challenges = new Challenges(app, changed);
    /** @type {WalkDialog} */
    this.walk = new WalkDialog(app, changed);
    /** @type {CheckDialog} */
    this.check = new CheckDialog(app, changed);
  }

  /** The panel that is in sight. @returns {import("../app.js").App["state"]["panel"]} */
  get panel() {
    const { drawer, panel } = this.#app.state;
    return drawer === "learn" ? panel : null;
  }

  /** Whether what is shown depends on the cell under the pointer. @returns {boolean} */
  get isPointing() {
    return this.panel === "why" || this.panel === "predict";
  }

  /** @returns {boolean} */
  get wantsExplanation() {
    const { counts, fates } = this.#overlays;
    return counts || fates || this.panel === "why" || this.#app.editor.hasCursor;
  }

  /** Changes whenever the drawer should be drawn again. @returns {string} */
  get version() {
    const { editor, viewport, status } = this.#app;
    const pointing = this.isPointing && [
      editor.cell.x,
      editor.cell.y,
      explained(this.#app)?.reason,
      viewport.camera.pitch,
    ];
    return `${this.#changes} ${pointing} ${this.panel && !status?.playing && status?.revision}`;
  }

  /**
   * In the Why panel a tap must ask, not draw.
   * @param {import("../app.js").App["state"]["panel"]} panel
   */
  show(panel) {
    const app = this.#app;
    app.editor.abandon();
    app.update({ drawer: "learn", panel, wall: false, tool: panel === "why" ? "hand" : this.usualTool });
    app.surface.redraw();
  }

  /** @returns {import("../app.js").App["state"]["tool"]} */
  get usualTool() {
    const { state } = this.#app;
    return state.panel === "why" && state.tool === "hand" && this.#app.has("draw") ? "pencil" : state.tool;
  }

  /**
   * @param {Status} status
   * @param {Status | null} last
   */
  take(status, last) {
    const { messages } = this.#app;
    this.prediction.take(status.prediction);
    if (!status.ending) messages.remove("ending");
    else if (last && status.ending !== last.ending) messages.briefly("ending", { text: status.ending }, ENDING_MS);
  }

  /** @param {import("../board/painter.js").Brush} brush */
  paint(brush) {
    if (this.panel === "why" && explained(this.#app)) paintNeighbours(brush, this.#app.editor.cell);
    if (!brush.frame.status.prediction) paintOverlays(brush, this.#overlays);
    if (this.panel === "census") this.census.paint(brush);
    this.prediction.paint(brush);
  }

  /** Tell a screen reader of the cell under the cursor. While the board plays, only when the cursor moves. */
  speak() {
    const { editor, status, surface } = this.#app;
    const { x, y } = editor.cell;
    const cell = editor.hasCursor ? explained(this.#app) : null;
    const moment = status?.playing || status?.seek ? "playing" : `${status?.revision} ${this.#changes}`;
    const about = editor.hasCursor ? `${x} ${y} ${moment} ${Boolean(cell)}` : "";
    if (about === this.#spokenOf) return;
    this.#spokenOf = about;
    const state = surface.shading.isAlive(editor.cell) ? "Alive" : "Dead";
    const fate = cell?.reason ?? this.prediction.said(editor.cell);
    element("spoken").textContent = about && `${state}. ${fate ? `${fate}. ` : ""}Column ${x}, row ${y}.`;
  }

  get #overlays() {
    const { counts, fates, about } = this.#app.state;
    return { counts: counts || about?.tour?.overlay === "counts", fates: fates || about?.tour?.overlay === "fates" };
  }
}
