// Everything around the canvas. A part's sync() reacts to a change, by fetching or resetting. Its render() only reads.
import { renderBanner } from "../class/banner.js";
import { renderNameDialog } from "../class/name-dialog.js";
import { renderCorner } from "../class/projector.js";
import { ShareDialog } from "../class/share-dialog.js";
import { Wall } from "../class/wall.js";
import { DrawerFrame } from "../drawers/drawer-frame.js";
import { ACTIONS } from "../input/actions.js";
import { rescueFocus } from "../input/focus.js";
import { hasLargeField } from "../lessons/kinds/kinds.js";
import { renderStepCard } from "../lessons/step-card.js";
import { renderContextBar } from "./context-bar.js";
import { renderControls } from "./controls.js";
import { element } from "./dom.js";
import { renderCounters, renderHeader } from "./header.js";
import { renderHelp } from "./help.js";
import { isPhone } from "./layout.js";
import { listenForFolding } from "./menu.js";
import { renderPalette } from "./palette.js";
import { syncHint, syncSeekMessage } from "./status-messages.js";
import { Timeline } from "./timeline.js";
import { renderToolbar } from "./toolbar.js";

export class Shell {
  #app;
  #timeline;
  #drawer;
  #share;
  #overlays;
  /** @type {unknown[]} */
  #inputs = [];
  /** @type {unknown[]} */
  #layout = [];
  /** The height of the lesson's card when the board was last fitted. */
  #cardHeight = 0;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#timeline = new Timeline(app);
    this.#share = new ShareDialog(app);
    this.#drawer = new DrawerFrame(app);
    this.#overlays = [app.learn.inPlace, this.#share, app.results, new Wall(app)];
    listenForFolding(app);
    addEventListener("resize", () => app.update());
    // A bar that has slid to the bottom of the spare room must make way for a new message.
    new ResizeObserver(() => app.surface.redraw()).observe(element("spare"));
  }

  update() {
    this.#render();
    rescueFocus();
  }

  /** This runs for every frame, so most of the page is skipped unless its inputs have changed. */
  #render() {
    const app = this.#app;
    const { state, status } = app;
    syncSeekMessage(app);
    if (status) renderCounters(status);
    this.#timeline.render();
    renderContextBar(app);
    if (status?.scores.length) renderPalette(app);
    app.readout.sync();
    app.readout.render();
    app.annotations.render();
    app.learn.announceCell();

    const actions = Object.values(ACTIONS).map((action) => [action.enabled?.(app), action.pressed?.(app)]);
    const inputs = [state, JSON.stringify([status && withoutCounters(status), actions]), app.learn.renderKey];
    if (areSame(inputs, this.#inputs)) return;
    const { drawer, caption, about, seat, projector, people, panel, run } = state;
    const layout = [
      drawer,
      caption,
      about,
      seat,
      projector,
      people?.own_boards,
      panel,
      state.wall,
      String([run?.id, run?.step.index, run?.is_revealed]),
      // A question's card grows with its answer.
      hasLargeField(run) && JSON.stringify(run?.work),
      isPhone(),
    ];
    const hasMoved = !areSame(layout, this.#layout);
    [this.#inputs, this.#layout] = [inputs, layout];

    syncHint(app);
    const overlays = [...this.#overlays, app.learn.programs];
    for (const part of [this.#drawer, app.learn.census, ...overlays]) part?.sync();
    renderHeader(app);
    renderBanner(app);
    renderStepCard(app);
    renderNameDialog(app);
    renderToolbar(app);
    renderPalette(app);
    renderControls(app);
    this.#drawer.render();
    renderHelp(app);
    for (const overlay of overlays) overlay?.render();
    renderCorner(app, this.#share);
    app.messages.sync();
    app.viewport.isForTapping = document.body.classList.toggle("with-drawing-task", Boolean(run?.step.is_drawn));
    // A verdict makes the card grow. The board stays put when it shrinks again, since that is in the middle of a stroke.
    const cardHeight = element("lesson").offsetHeight;
    if (hasMoved || cardHeight > this.#cardHeight) {
      this.#cardHeight = cardHeight;
      app.viewport.refit();
      if (app.viewport.isForTapping) app.viewport.widenSubject();
    }
  }
}

/**
 * The status, less what changes with every frame.
 * @param {import("../net/protocol.js").Status} status
 */
function withoutCounters({ revision, generation, population, scores, bounds, seek, timeline, ...rest }) {
  return [rest, !seek, timeline.slice(0, 2), !rest.playing && !seek && generation];
}

/** @type {(some: unknown[], others: unknown[]) => boolean} */
const areSame = (some, others) => some.every((value, at) => value === others[at]);
