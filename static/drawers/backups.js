// Back up and Restore.

import { request } from "../net/api.js";
import { say } from "../words.js";
import { download } from "./files.js";

/** @typedef {Pick<import("../app.js").App, "messages" | "update">} Needs */

/** @param {File} file */
export const isBackup = ({ name }) => /\.lifeboard$/i.test(name);

/** @param {Needs} app */
export function backUp({ messages }) {
  const save = download(request("/api/backup"));
  return messages.warnOfFailure(messages.during({ text: say("Backing up…"), afterMs: 200 }, save));
}

/**
 * @param {Needs} app
 * @param {File} file
 */
export function restoreBackup(app, file) {
  const restore = async () => {
    const summary = await (await request("/api/backup", { method: "POST", body: file })).json();
    app.update({ drawer: null }); // My boards loads its list when it opens.
    app.update({ drawer: "boards" });
    app.messages.showFor("toast", { text: summary }, 10000);
  };
  return app.messages.warnOfFailure(app.messages.during({ text: say("Restoring…"), afterMs: 200 }, restore()));
}
