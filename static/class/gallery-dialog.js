// The Gallery dialog: the class's drawings, to print or to keep as one web page.

import { download } from "../drawers/files.js";
import { appearanceQuery } from "../preferences.js";
import { renderDialog } from "../shell/dialog.js";
import { html, icon, iconButton, nothing, toggle } from "../shell/dom.js";
import { signal } from "../signals.js";
import { say } from "../words.js";

/** @typedef {Pick<import("../app.js").App, "api" | "messages" | "settings" | "state" | "update">} Needs */

/** The part of the query that says which drawings are wanted. */
const subject = signal("");
const hasNames = signal(false);

/**
 * @param {Needs} app
 * @param {{run: string, step: number}} [place] By default, the drawings are those on the wall.
 */
export function openGallery(app, place) {
  [subject.value, hasNames.value] = [place ? `run=${place.run}&step=${place.step}&` : "", false];
  app.update({ dialog: "gallery" });
}

/** @param {Needs} app */
export function renderGalleryDialog(app) {
  const path = `gallery?${subject.value}names=${hasNames.value}&${appearanceQuery(app)}`;
  const save = () =>
    app.messages.warnOfFailure(
      app.messages.during({ text: say("Working…"), afterMs: 400 }, download(app.api.fetch(path))),
    );
  const contents = html`
    <p>${say("Everyone's drawing on one page, where each one plays. It needs no network.")}</p>
    ${toggle(say("Show real names and labels"), hasNames.value, () => Object.assign(hasNames, { value: !hasNames.value }))}
    <div class="row even">
      <a class="button outlined" href="${app.api.url(path)}&inline=true#print" target="_blank">${icon("printer")}${say("Print")}</a>
      ${iconButton("primary", "download", say("Save as a web page"), save)}
    </div>`;
  renderDialog(app, "gallery", say("Gallery"), app.state.dialog === "gallery" ? contents : nothing);
}
