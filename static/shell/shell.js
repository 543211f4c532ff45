// Everything around the canvas. Each function here is run again when a signal that it read changes.
// A part's sync() reacts to a change, by fetching or resetting. Its render() only reads.

import { renderBanner } from "../class/banner.js";
import { renderGalleryDialog } from "../class/gallery-dialog.js";
import { renderNameDialog } from "../class/name-dialog.js";
import { renderCorner } from "../class/projector.js";
import { ShareDialog } from "../class/share-dialog.js";
import { Wall } from "../class/wall.js";
import { DrawerFrame } from "../drawers/drawer-frame.js";
import { MyBrowsersDialog } from "../drawers/my-browsers.js";
import { rescueFocus } from "../input/focus.js";
import { renderStepCard } from "../lessons/step-card.js";
import { afterEachFlush, watch } from "../signals.js";
import { renderContextBar } from "./context-bar.js";
import { renderControls, renderViewButtons } from "./controls.js";
import { renderCounter } from "./counter.js";
import { renderCaption, renderHistoryOpener, renderMenu } from "./header.js";
import { renderHelp } from "./help.js";
import { keepBoardFitted } from "./keep-fitted.js";
import { renderPalette } from "./palette.js";
import { Readout } from "./readout.js";
import { syncHint, syncSeekMessage } from "./status-messages.js";
import { Timeline } from "./timeline.js";
import { renderToolbar } from "./toolbar.js";

/** @param {import("../app.js").App} app */
export function showShell(app) {
  const { state, learn, annotations } = app;
  const [drawer, share, wall] = [new DrawerFrame(app), new ShareDialog(app), new Wall(app)];
  const readout = new Readout(app.editor, app.cellImage, app.api);

  drawer.watchDrawers();
  for (const part of [learn.census, learn.album, share, wall, readout, annotations]) watch(() => part.sync());
  watch(() => learn.programs?.sync());
  watch(() => app.results?.sync());
  watch(() => app.results?.marker.sync());
  for (const sync of [syncHint, syncSeekMessage]) watch(() => sync(app));

  watch(() => renderHistoryOpener(app));
  watch(() => renderCounter(app.status, "generation"));
  watch(() => renderCounter(app.status, "population"));
  const bars = [renderMenu, renderCaption, renderBanner, renderStepCard, renderToolbar, renderPalette, renderControls];
  for (const render of [...bars, renderViewButtons, renderNameDialog, renderHelp, renderGalleryDialog])
    watch(() => render(app));
  for (const part of [new Timeline(app), drawer, share, wall, readout]) watch(() => part.render());
  watch(() => app.results?.render());
  watch(() => app.results?.attempts.render());
  watch(() => app.results?.handIns.render());
  watch(() => app.lessonsDrawer?.renderHomework());
  watch(() => learn.programs?.render());
  const browsers = new MyBrowsersDialog(app);
  watch(() => browsers.sync());
  watch(() => browsers.render());
  watch(() => learn.announceCell());
  watch(() => renderCorner(state, share));

  // These look at what the others have rendered, so they come last.
  watch(() => app.messages.render(state.seat?.needs_name ? "name-dialog" : state.dialog));
  watch(() => renderContextBar(app));
  watch(() => annotations.render());
  keepBoardFitted(state, app.viewport, app.surface);
  afterEachFlush(rescueFocus);
}
