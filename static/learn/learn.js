// Holds the Learn activities, and paints their overlays on the board.
import { element } from "../shell/dom.js";
import { Census } from "./census.js";
import { InPlaceDialog } from "./in-place-dialog.js";
import { paintNeighbours, paintOverlays, pointedCell } from "./why.js";

export class Learn {
  #app;
  #changes = 0;
  #announced = "";
  /** @type {import("../programs/dialog.js").ProgramDialog | null} */
  programs = null;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.census = new Census(app);
    this.inPlace = new InPlaceDialog(app);
  }

  /**
   * Use the "Write it yourself" dialog, which is loaded the first time.
   * @param {(dialog: import("../programs/dialog.js").ProgramDialog) => void} use
   */
  async withPrograms(use) {
    const app = this.#app;
    const load = async () => {
      const { ProgramDialog } = await import("../programs/dialog.js");
      await (await import("../programs/subjects.js")).fetchOwnProgram(app);
      this.programs ??= new ProgramDialog(app);
    };
    if (!this.programs) await app.messages.during({ text: "Opening…", afterMs: 400 }, load()).catch(() => {});
    if (this.programs) use(this.programs);
    else app.messages.warn("The editor could not be loaded. Check the connection, and reload the page.");
  }

  /** Render the page and repaint the overlays. */
  refresh() {
    this.#changes++;
    this.#app.update();
    this.#app.surface.redraw();
  }

  /** The visible panel. */
  get panel() {
    const { drawer, panel } = this.#app.state;
    return drawer === "learn" ? panel : null;
  }

  /** Whether what is shown depends on the cell under the pointer. */
  get isPointing() {
    return this.panel === "why" || Boolean(this.#app.lesson.prediction.frame);
  }

  /** Numbers and marks are drawn on plain cells, where no colour or trail can be taken for one of them. @returns {boolean} */
  get wantsPlainCells() {
    return this.#explainsOnBoard || Boolean(this.#app.lesson.prediction.frame);
  }

  /** With the cell cursor, a screen reader is told of its cell's fate. */
  get wantsExplanation() {
    return this.#explainsOnBoard || this.#app.editor.hasCursor;
  }

  get #explainsOnBoard() {
    const { counts, fates } = this.#overlays;
    return counts || fates || this.panel === "why";
  }

  /** Changes whenever the drawer should be drawn again. */
  get renderKey() {
    const { editor, viewport, status } = this.#app;
    const pointing = this.isPointing && [
      editor.cell.x,
      editor.cell.y,
      pointedCell(this.#app)?.reason,
      viewport.camera.pitch,
    ];
    return `${pointing} ${(this.panel || this.#app.state.run) && !status?.playing && status?.revision}`;
  }

  /**
   * The Why panel switches to the hand tool, so that a tap selects a cell and does not draw.
   * @param {import("../state.js").State["panel"]} panel
   */
  show(panel) {
    const app = this.#app;
    app.editor.cancel();
    app.update({ drawer: "learn", panel, wall: false, tool: panel === "why" ? "hand" : this.usualTool });
    app.surface.redraw();
  }

  /** The tool to go back to on leaving the panel. */
  get usualTool() {
    const { state } = this.#app;
    return state.panel === "why" && state.tool === "hand" && this.#app.hasRight("draw") ? "pencil" : state.tool;
  }

  /** @param {import("../board/painter.js").PaintTarget} target */
  paint(target) {
    if (this.panel === "why" && pointedCell(this.#app))
      paintNeighbours(target, this.#app.editor.cell, this.#app.state.about?.rule.counts_corners ?? true);
    if (!this.#app.lesson.prediction.frame) paintOverlays(target, this.#overlays);
    if (this.panel === "census") this.census.paint(target);
  }

  /** Tell a screen reader of the cell under the cursor. While the board plays, only when the cursor moves. */
  announceCell() {
    const { editor, status, surface } = this.#app;
    const { x, y } = editor.cell;
    const cell = editor.hasCursor ? pointedCell(this.#app) : null;
    const moment = status?.playing || status?.seek ? "playing" : `${status?.revision} ${this.#changes}`;
    const about = editor.hasCursor ? `${x} ${y} ${moment} ${Boolean(cell)}` : "";
    if (about === this.#announced) return;
    this.#announced = about;
    const number = surface.cellImage.stateAt(editor.cell);
    const state = number ? (this.#app.state.about?.states[number - 1]?.name ?? "Alive") : "Dead";
    const fate = cell?.reason ?? this.#app.lesson.prediction.describe(editor.cell);
    element("spoken").textContent = about && `${state}. ${fate ? `${fate}. ` : ""}Column ${x}, row ${y}.`;
  }

  get #overlays() {
    const { counts, fates, run } = this.#app.state;
    const overlay = run?.step.overlay ?? "";
    return {
      counts: counts || ["counts", "both"].includes(overlay),
      fates: fates || ["fates", "both"].includes(overlay),
    };
  }
}
