// Everything around the canvas, drawn from the app's state.
import { renderBanner } from "../class/banner.js";
import { ClassDrawer } from "../class/class-drawer.js";
import { renderCorner } from "../class/projector.js";
import { ShareDialog } from "../class/share-dialog.js";
import { Wall } from "../class/wall.js";
import { BoardSettingsDrawer } from "../drawers/board-settings.js";
import { ExportDrawer } from "../drawers/export.js";
import { HistoryDrawer } from "../drawers/history.js";
import { MyBoardsDrawer } from "../drawers/my-boards.js";
import { PatternsDrawer } from "../drawers/patterns.js";
import { ACTIONS } from "../input/actions.js";
import { LearnDrawer } from "../learn/learn-drawer.js";
import { html, nothing, render } from "../vendor/lit-html/lit-html.js";
import { renderContextBar } from "./context-bar.js";
import { renderControls } from "./controls.js";
import { element, formatCount, icon } from "./dom.js";
import { renderCounters, renderHeader } from "./header.js";
import { renderHelp } from "./help.js";
import { Timeline } from "./timeline.js";

/** @typedef {import("../app.js").App} App */

export class Shell {
  #app;
  #drawers;
  #timeline;
  #share;
  #wall;
  #drawerHeight = 0;
  /** @type {Element | null} */
  #opener = null;
  /** What the last full render was made from. @type {unknown[]} */
  #drawn = [];
  /** @type {unknown[]} */
  #layout = [];

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const changed = () => this.#renderDrawer();
    this.#drawers = {
      patterns: new PatternsDrawer(app, changed),
      board: new BoardSettingsDrawer(app, changed),
      history: new HistoryDrawer(app, changed),
      export: new ExportDrawer(app, changed),
      boards: new MyBoardsDrawer(app, changed),
      class: new ClassDrawer(app, changed),
      learn: new LearnDrawer(app),
    };
    this.#timeline = new Timeline(app);
    this.#share = new ShareDialog(app);
    this.#wall = new Wall(app);
    addEventListener("pointerdown", ({ target }) => {
      if (app.state.menuOpen && !element("menu").contains(/** @type {Node} */ (target)))
        app.update({ menuOpen: false });
    });
  }

  /** Called for every frame, so all but the numbers is skipped unless something else has changed. */
  render() {
    const app = this.#app;
    const { state, status } = app;
    if (status) renderCounters(status);
    this.#tellOfSeek();
    this.#timeline.render();
    renderContextBar(app);
    app.learn.announceCell();
    const { rule, edges, size, playing, speed, stride, timeline, placement, authors, prediction, ending } =
      status ?? {};
    const usable = Object.values(ACTIONS).map((action) => [action.enabled?.(app), action.pressed?.(app)]);
    const slow = [
      rule,
      edges,
      size,
      playing,
      speed,
      stride,
      timeline?.[1],
      placement,
      authors,
      prediction,
      ending,
      !status?.seek,
    ];
    const sources = [...Object.values(state), JSON.stringify([slow, usable]), app.learn.renderKey];
    if (areSame(sources, this.#drawn)) return;
    const layout = [
      state.drawer,
      state.caption,
      state.about,
      state.seat,
      state.projector,
      state.people?.own_boards,
      state.panel,
      prediction?.revealed,
    ];
    const moved = !areSame(layout, this.#layout);
    [this.#drawn, this.#layout] = [sources, layout];

    this.#hint();
    renderHeader(app);
    renderBanner(app);
    renderControls(app);
    this.#renderDrawer();
    renderHelp(app);
    app.learn.inPlace.render();
    app.learn.check.render();
    this.#share.render();
    this.#wall.render();
    renderCorner(app, this.#share);
    if (moved) app.viewport.refit();
  }

  #tellOfSeek() {
    const app = this.#app;
    const { status, messages } = app;
    if (!status?.seek || !app.state.connected) return messages.remove("seek");
    const [start, reached, target] = status.seek.map(BigInt);
    const cancel = { label: "Cancel", run: () => app.send({ type: "pause" }, { seek: null }) };
    return messages.set("seek", {
      text: `Going to generation ${formatCount(target)}`,
      busy: true,
      progress: Number(reached - start) / Math.max(Number(target - start), 1),
      action: app.may("run") ? cancel : undefined,
      afterMs: 200,
    });
  }

  #hint() {
    const app = this.#app;
    const { state, status } = app;
    const isFirstLook = state.hint && state.connected && state.tool === "pencil" && !status?.playing && app.may("edit");
    const isBusy = state.caption || state.drawer || state.dialog || state.wall || state.projector || state.about?.tour;
    if (isFirstLook && !(isBusy || status?.can_undo || ACTIONS.reset.enabled?.(app))) {
      app.messages.set("hint", { text: "Drag to draw cells, then press Play." });
    } else app.messages.remove("hint");
  }

  #renderDrawer() {
    const app = this.#app;
    const name = app.state.drawer && app.may(ACTIONS[app.state.drawer].needs) ? app.state.drawer : null;
    app.state.drawer = name;
    for (const [other, drawer] of Object.entries(this.#drawers)) if (other !== name) drawer.closed();
    const [focused, wasOpen] = [document.activeElement, !element("drawer").hidden];
    const hadFocus = element("drawer").contains(focused);
    element("drawer").hidden = !name;
    const learning = name === "learn" ? this.#drawers.learn : null;
    element("drawer").classList.toggle("docked", learning?.isDocked ?? false);
    document.body.classList.toggle("with-drawer", Boolean(name));
    render(
      name
        ? html`
          <header>
            ${learning?.backButton()}
            <h2 id="drawer-title" tabindex="-1">${learning?.title ?? ACTIONS[name].label}</h2>
            <button class="square" aria-label="Close" @click=${() => app.update({ drawer: null })}>${icon("x")}</button>
          </header>
          ${this.#drawers[name].template()}`
        : nothing,
      element("drawer"),
    );
    // The keyboard goes into a drawer as it opens, stays there as its contents change, and comes back out.
    if (name && !wasOpen) this.#opener = focused?.matches(":focus-visible") ? focused : null;
    if (name && (!wasOpen || (hadFocus && !focused?.isConnected)))
      element("drawer-title").focus({ preventScroll: true });
    if (!name && hadFocus && this.#opener instanceof HTMLElement) this.#opener.focus();
    // On a phone it takes its room from the board.
    const [lastHeight, height] = [this.#drawerHeight, element("drawer").offsetHeight];
    this.#drawerHeight = height;
    if (height > lastHeight) app.viewport.refit();
  }
}

/** @type {(some: unknown[], others: unknown[]) => boolean} */
const areSame = (some, others) => some.every((value, at) => value === others[at]);
