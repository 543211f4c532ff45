// The Homework dialog, which saves a lesson as one web page.

import { download } from "../../drawers/files.js";
import { request } from "../../net/api.js";
import { appearanceQuery } from "../../preferences.js";
import { renderDialog } from "../../shell/dialog.js";
import { html, iconButton, nothing, sayMarked, toggle } from "../../shell/dom.js";
import { signal } from "../../signals.js";
import { say } from "../../words.js";

/** @typedef {Pick<import("../../app.js").App, "messages" | "settings" | "state" | "update">} Needs */

const lessonId = signal("");
const isPractice = signal(false);

/** @type {(app: Needs, id: string) => void} */
export function openHomework(app, id) {
  [lessonId.value, isPractice.value] = [id, false];
  app.update({ dialog: "homework" });
}

/** @param {Needs} app */
export function renderHomeworkDialog(app) {
  const path = `/api/lessons/${lessonId.value}/page?practice=${isPractice.value}&${appearanceQuery(app)}`;
  const save = () =>
    app.messages.warnOfFailure(app.messages.during({ text: say("Working…"), afterMs: 400 }, download(request(path))));
  const contents = html`
    <p>${say("This saves the lesson as one web page, which needs no network. Send it to your students, or put it on your course page. A phone needs it at a web address.")}</p>
    <p>${sayMarked("They press <b>Hand in</b>, and send you a small file. Drop those files on your class's board, and they are marked.")}</p>
    ${toggle(say("A practice copy, with the answers"), isPractice.value, () => Object.assign(isPractice, { value: !isPractice.value }))}
    <div class="row even">${iconButton("primary", "download", say("Save as a web page"), save)}</div>`;
  renderDialog(app, "homework", say("Homework"), app.state.dialog === "homework" ? contents : nothing);
}
