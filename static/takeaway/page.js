// An exported page's board, and the bars around it. It has the same elements and styles as Lifeboard's own page.

import { paintShapes } from "../annotations/painter.js";
import { shapeOf } from "../annotations/shapes.js";
import { BoardView } from "../board/board-view.js";
import { SPEEDS, speedIndex, speedText } from "../input/speeds.js";
import { renderCounter } from "../shell/counter.js";
import { renderDialog } from "../shell/dialog.js";
import { element, html, icon, live, nothing, render, toggle, withTarget } from "../shell/dom.js";
import { keyName } from "../shell/key-names.js";
import { boardArea, freeArea, isBottomSheet, isPhone } from "../shell/layout.js";
import { Messages } from "../shell/messages.js";
import { renderStates } from "../shell/palette.js";
import { flush, observe, watch } from "../signals.js";
import { say, sayIn } from "../words.js";
import { ACTIONS, button, listenForKeys } from "./actions.js";
import { Player } from "./player.js";

/** @import { PaintTarget } from "../board/painter.js" */
/** @import { PageContents } from "../net/protocol.js" */

/**
 * @typedef {object} Activity A lesson or a gallery, which adds to the page.
 * @property {() => unknown} menu Its buttons in the header.
 * @property {(target: PaintTarget) => void} [paint]
 * @property {() => {view?: import("../net/frame.js").Rect | null, subject?: import("../net/frame.js").Rect}} [opening]
 * @property {boolean} [wantsPlainCells]
 */

const LONGEST_RULE = 20;

export class Page {
  state = observe({
    dialog: /** @type {import("../state.js").State["dialog"]} */ (null),
    menu: /** @type {import("../state.js").State["menu"]} */ (null),
    pen: 1,
    showsCaption: false,
    showsGallery: false,
    mayRun: true,
    mayDraw: true,
    activity: /** @type {Activity | null} */ (null),
  });
  messages = new Messages();

  /** @param {PageContents} contents */
  constructor(contents) {
    const { state, messages } = this;
    this.contents = contents;
    const player = new Player(contents.boards[0], contents.rules[contents.boards[0].rule], messages);
    this.player = player;
    player.isCalm = contents.appearance.calm || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const view = new BoardView(/** @type {HTMLCanvasElement} */ (element("board")), player, player, {
      layout: { freeArea, boardArea, isBottomSheet },
      messages,
      may: (right) => right === "draw" && this.may(right),
      pen: () => state.pen,
      opening: () => state.activity?.opening?.() ?? {},
      overlays: [
        { paint: (target) => this.#paintLabels(target) },
        { paint: (target) => state.activity?.paint?.(target) },
      ],
      wantsPlainCells: () => state.activity?.wantsPlainCells ?? false,
      reducesMotion: () => player.isCalm,
    });
    this.viewport = view.viewport;
    this.editor = view.editor;
    this.surface = view.surface;
    this.cellImage = view.cellImage;
    watch(() => renderCounter(player.status, "generation"));
    watch(() => renderCounter(player.status, "population"));
    for (const part of [this.#renderHeader, this.#renderBars, this.#renderHelp, this.#announceCell])
      watch(() => part.call(this));
    watch(() => messages.render(state.dialog));
    listenForKeys(this);
    // The view is fitted again when a card grows, but not when it shrinks, which may be in the middle of a stroke.
    let notesHeight = 0;
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.height > notesHeight || !contentRect.height) this.viewport.refit();
      notesHeight = contentRect.height;
    }).observe(element("notes"));
  }

  /** @param {Partial<Page["state"]>} changes */
  update(changes) {
    Object.assign(this.state, changes);
    flush();
  }

  /** @param {"draw" | "edit"} _right */
  may(_right) {
    return this.state.mayDraw;
  }

  /**
   * @param {number} index Which of the page's boards.
   * @param {number[][]} [cells] Live cells that replace its own.
   */
  open(index, cells) {
    const board = this.contents.boards[index];
    const rule = this.contents.rules[board.rule];
    Object.assign(this.state, { pen: rule.pen, showsCaption: Boolean(board.notes || board.author) });
    this.player.open(board, rule, cells);
  }

  /** @param {PaintTarget} target */
  #paintLabels(target) {
    paintShapes({ ...target, magnification: 1 }, target.colours, this.player.board.annotations.map(shapeOf), undefined);
  }

  #renderHeader() {
    const { state, contents, player } = this;
    const { name, author, notes } = player.board;
    const title = html`<span class="name">${contents.kind === "lesson" ? contents.title : name}</span>`;
    const flip = () => this.update({ showsCaption: !state.showsCaption });
    const opener = html`<button title=${say("About this pattern")} aria-expanded=${state.showsCaption} @click=${flip}>${title}${icon("info")}</button>`;
    render(author || notes ? opener : title, element("name"));
    const rule =
      player.rule.name.length > LONGEST_RULE ? `${player.rule.name.slice(0, LONGEST_RULE - 1)}…` : player.rule.name;
    render(rule && !isPhone() ? html`<span>${say("Rule: {rule}", { rule })}</span>` : nothing, element("other-rule"));
    render([state.activity?.menu(), button(this, ACTIONS.help, "square")], element("menu"));
    const caption = html`
      <section class="island" aria-label=${say("About this pattern")}>
        <div class="prose" tabindex="0">
          <h2>${name || say("Untitled")} <span class="credit">${author}</span></h2>
          <p class="comments">${notes}</p>
        </div>
        <button class="square" aria-label=${say("Hide this note")} @click=${flip}>${icon("x")}</button>
      </section>`;
    render(state.showsCaption ? caption : nothing, element("caption"));
  }

  #renderBars() {
    const { state, player, editor } = this;
    const { pencil, eraser, hand, undo, fit, zoomIn, zoomOut, clear, reset, play, step } = ACTIONS;
    /** @type {(classes: string, ...actions: import("./actions.js").Action[]) => unknown} */
    const buttons = (classes, ...actions) => actions.map((action) => button(this, action, classes));
    element("tools").hidden = !state.mayDraw;
    element("controls").hidden = !state.mayRun;
    element("board").dataset.tool = editor.tool;
    document.body.classList.toggle("without-controls", !state.mayRun);
    render([buttons("square", pencil, eraser, hand), html`<hr>`, buttons("square", undo)], element("tools"));
    render(buttons("square", fit, zoomIn, zoomOut), element("zoom"));
    const choosePen = /** @param {number} pen */ (pen) => {
      editor.tool = "pencil";
      this.update({ pen });
    };
    renderStates(player.rule.named_states, { pen: state.pen, choose: state.mayDraw ? choosePen : undefined });
    const setSpeed = withTarget((input) => Object.assign(player, { speed: SPEEDS[input.valueAsNumber] }));
    render(
      html`
        ${state.mayDraw ? html`<div class="group">${buttons("", clear)}</div>` : nothing}
        <div class="group">${buttons("", reset)}${buttons("primary", play)}${buttons("", step)}</div>
        <div class="group speed">
          <label for="speed">${say("Speed")}</label>
          <span id="speed-value">${speedText(player.speed)}</span>
          <input id="speed" type="range" min="0" max=${SPEEDS.length - 1} .value=${live(String(speedIndex(player.speed)))}
            aria-valuetext=${speedText(player.speed)} @input=${setSpeed}>
        </div>`,
      element("buttons"),
    );
  }

  #renderHelp() {
    const { player } = this;
    const keys = Object.values(ACTIONS)
      .filter(({ keys }) => keys.length)
      .map(
        ({ label, keys }) =>
          html`<div><dt>${label}</dt><dd>${keys.map((key) => html`<kbd>${keyName(key)}</kbd>`)}</dd></div>`,
      );
    const contents = html`
      <p>${say("Draw with a finger or the mouse, then press Play. Two fingers, the wheel or the right button move the view.")}</p>
      ${toggle(say("Reduce flashing"), player.isCalm, () => Object.assign(player, { isCalm: !player.isCalm }))}
      <div class="keys"><dl>${keys}</dl></div>
      <p class="note">${say("Made with Lifeboard. This page needs no network, and sends nothing anywhere.")}</p>`;
    renderDialog(this, "help", say("Help"), contents);
  }

  #announceCell() {
    const { editor, cellImage, player } = this;
    if (!editor.hasCursor || player.isPlaying) return;
    const state = cellImage.stateAt(editor.cell);
    const name = state ? (player.rule.named_states[state - 1]?.name ?? sayIn("cell", "Alive")) : sayIn("cell", "Dead");
    element("spoken").textContent =
      `${name}. ${say("Column {x}, row {y}.", { x: String(editor.cell.x), y: String(editor.cell.y) })}`;
  }
}
