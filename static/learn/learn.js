// Holds the Learn activities, and paints their overlays on the board.

import { element } from "../shell/dom.js";
import { flush, observe } from "../signals.js";
import { say, sayIn } from "../words.js";
import { AlbumPanel } from "./album.js";
import { CensusPanel } from "./census.js";
import { paintNeighbours, paintOverlays, pointedCell, switchesOf } from "./why.js";

export class Learn {
  #app;
  /** @type {import("../experiment/dialog.js").ExperimentDialog | null} */
  #experiment = null;
  #announced = "";
  /** @type {import("../programs/dialog.js").ProgramDialog | null} */
  programs = null;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.census = new CensusPanel(app);
    this.album = new AlbumPanel(app);
    observe(this, ["programs"]);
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
    if (!this.programs) await app.messages.during({ text: say("Opening…"), afterMs: 400 }, load()).catch(() => {});
    if (this.programs) use(this.programs);
    else app.messages.warn(say("The editor could not be loaded. Check the connection, and reload the page."));
  }

  async openExperiment() {
    const app = this.#app;
    const loaded = await app.messages
      .during({ text: say("Opening…"), afterMs: 400 }, import("../experiment/dialog.js"))
      .catch(() => null);
    if (!loaded) return app.messages.warn(say("That could not be loaded. Check the connection, and reload the page."));
    this.#experiment ??= new loaded.ExperimentDialog(app);
    flush(); // The dialog must have its place for messages before it opens.
    // In a lesson, the question is wanted next, and on a phone the drawer leaves it no room.
    return app.update({ dialog: "experiment", drawer: app.state.run ? null : app.state.drawer });
  }

  /** The visible panel. */
  get panel() {
    const { drawer, panel } = this.#app.state;
    return drawer === "learn" ? panel : null;
  }

  /** Numbers and marks are drawn on plain cells, where no colour or trail can be taken for one of them. @returns {boolean} */
  get wantsPlainCells() {
    return this.#explainsOnBoard || Boolean(this.#app.lesson.prediction.area);
  }

  /** Whether frames must bring each cell's fate: for the overlays, or to tell a screen reader of the cursor's cell. */
  get wantsExplanation() {
    return this.#explainsOnBoard || this.#app.editor.hasCursor;
  }

  get #explainsOnBoard() {
    const { counts, fates } = this.#overlays;
    return counts || fates || this.panel === "why";
  }

  /**
   * The Why panel switches to the hand tool, so that a tap selects a cell and does not draw.
   * @param {import("../state.js").State["panel"]} panel
   */
  show(panel) {
    const app = this.#app;
    app.editor.cancel();
    app.editor.tool = panel === "why" ? "hand" : this.usualTool;
    app.update({ drawer: "learn", panel, wall: false });
  }

  /** The tool to go back to on leaving the panel. */
  get usualTool() {
    const { state, editor } = this.#app;
    return state.panel === "why" && editor.tool === "hand" && this.#app.hasRight("draw") ? "pencil" : editor.tool;
  }

  /** @param {import("../board/painter.js").PaintTarget} target */
  paint(target) {
    if (this.panel === "why" && pointedCell(this.#app))
      paintNeighbours(target, this.#app.editor.cell, this.#app.state.about?.rule.neighbours ?? 0);
    if (!this.#app.lesson.prediction.area) paintOverlays(target, this.#overlays);
    if (this.panel === "census") this.census.paint(target);
  }

  /** Tell a screen reader of the cell under the cursor. While the board plays, only when the cursor moves. */
  announceCell() {
    const { editor, status, cellImage, state, lesson } = this.#app;
    let [moment, words] = ["", ""];
    if (editor.hasCursor) {
      const [{ x, y }, cell, number] = [editor.cell, pointedCell(this.#app), cellImage.stateAt(editor.cell)];
      const name = number ? (state.about?.states[number - 1]?.name ?? sayIn("cell", "Alive")) : sayIn("cell", "Dead");
      const fate = cell?.reason ?? lesson.prediction.describe(editor.cell);
      const time = status?.playing || status?.seek ? "" : [status?.revision, lesson.draft.revision, Boolean(fate)];
      moment = `${x} ${y} ${time} ${Boolean(cell)}`;
      words = `${name}. ${fate ? `${fate}. ` : ""}${say("Column {x}, row {y}.", { x: String(x), y: String(y) })}`;
    }
    if (moment !== this.#announced) element("spoken").textContent = words;
    this.#announced = moment;
  }

  get #overlays() {
    const { counts, fates, run } = this.#app.state;
    const ofStep = switchesOf(run?.step.overlay);
    return { counts: counts || ofStep.counts, fates: fates || ofStep.fates };
  }
}
