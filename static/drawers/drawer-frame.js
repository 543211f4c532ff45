// The frame around whichever drawer is open: its title, its Close button, and the keyboard focus.

import { ClassDrawer } from "../class/class-drawer.js";
import { ACTIONS } from "../input/actions.js";
import { LearnDrawer } from "../learn/learn-drawer.js";
import { element, html, icon, nothing, render } from "../shell/dom.js";
import { derived, watch } from "../signals.js";
import { say } from "../words.js";
import { AboutDrawer } from "./about.js";
import { BoardSettingsDrawer } from "./board-settings.js";
import { ExportDrawer } from "./export.js";
import { HistoryDrawer } from "./history.js";
import { MyBoardsDrawer } from "./my-boards.js";
import { PatternsDrawer } from "./patterns.js";
import { ThemesDrawer } from "./themes.js";

export class DrawerFrame {
  #app;
  #drawers;
  /** @type {Element | null} */
  #opener = null;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#drawers = {
      patterns: new PatternsDrawer(app),
      board: new BoardSettingsDrawer(app),
      themes: new ThemesDrawer(app),
      about: new AboutDrawer(app),
      history: new HistoryDrawer(app),
      export: new ExportDrawer(app),
      boards: new MyBoardsDrawer(app),
      class: new ClassDrawer(app),
      learn: new LearnDrawer(app),
    };
  }

  /** Have each drawer's sync() told whether that drawer is open. */
  watchDrawers() {
    watch(() => this.#drawers.history.renderLarge());
    /** @param {string} name */
    const isOpen = (name) => derived(() => name === this.#app.state.drawer);
    for (const [name, drawer] of Object.entries(this.#drawers)) {
      if ("sync" in drawer) watch(() => drawer.sync(isOpen(name)));
    }
    watch(() => this.#app.lessonsDrawer?.sync(isOpen("lessons")));
  }

  render() {
    const [app, frame] = [this.#app, element("drawer")];
    const name = app.state.drawer;
    const [focused, wasOpen] = [document.activeElement, !frame.hidden];
    const hadFocus = frame.contains(focused);
    const learn = name === "learn" ? this.#drawers.learn : null;
    const paged = learn ?? (name === "lessons" ? app.lessonsDrawer : null);
    frame.hidden = !name;
    frame.classList.toggle("docked", learn?.isDocked ?? false);
    document.body.classList.toggle("with-drawer", Boolean(name));
    render(
      name
        ? html`
          <header>
            ${paged?.backButton()}
            <h2 id="drawer-title" tabindex="-1">${paged?.title ?? ACTIONS[name].label}</h2>
            <button class="square" aria-label=${say("Close")} @click=${() => app.update({ drawer: null })}>${icon("x")}</button>
          </header>
          ${(name === "lessons" ? app.lessonsDrawer : this.#drawers[name])?.template()}`
        : nothing,
      frame,
    );
    // The focus enters a drawer as it opens, stays there as its contents change, and returns when it closes.
    if (name && !wasOpen) this.#opener = focused?.matches(":focus-visible") ? focused : null;
    if (name && (!wasOpen || (hadFocus && !focused?.isConnected)))
      element("drawer-title").focus({ preventScroll: true });
    if (!name && hadFocus && this.#opener instanceof HTMLElement) this.#opener.focus();
  }
}
