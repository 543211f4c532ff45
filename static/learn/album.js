// "My album": the objects that this person's drawings have left behind, and their records. Stories add to it.

import { messageOf, request, sleep } from "../net/api.js";
import { caveat, html, nothing } from "../shell/dom.js";
import { signal } from "../signals.js";
import { formatCount, say } from "../words.js";
import { objectPicture, squares } from "./cell-picture.js";

/** @import { Signal } from "../signals.js" */
/** @typedef {Pick<import("../app.js").App, "api" | "learn" | "messages" | "state" | "status">} Needs */

const STORY_MS = 20000;
const TRIES = 3;
const RETRY_MS = 500;

export class AlbumPanel {
  #app;
  /** @type {Signal<import("../net/protocol.js").Album | null>} */
  #album = signal(null);
  #problem = signal("");
  #storiesTold = signal(0);

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
  }

  async sync() {
    if (this.#app.learn.panel !== "album" || !this.#app.state.connected) return;
    void this.#storiesTold.value; // Each story may have added to the album.
    try {
      [this.#album.value, this.#problem.value] = [await (await request("/api/album")).json(), ""];
    } catch (error) {
      this.#problem.value = messageOf(error);
    }
  }

  /**
   * Say what became of a drawing that has just settled. If the server does not tell its story, say only `ending`.
   * @param {import("../net/protocol.js").Status} status
   */
  async tell({ drawing, ending }) {
    const app = this.#app;
    const isCurrent = () => app.status?.drawing === drawing && app.status.ending === ending && !app.state.run;
    let story = { text: ending ?? "", has_counted: false };
    // A guest's request is refused while another of theirs is being worked on.
    for (let tries = 1; tries <= TRIES; tries++) {
      try {
        story = await app.api.request("story", {});
        break;
      } catch {
        await sleep(RETRY_MS);
        if (!isCurrent()) return;
      }
    }
    this.#storiesTold.value++;
    const action = story.has_counted ? { label: say("Album"), run: () => app.learn.show("album") } : undefined;
    if (isCurrent()) app.messages.showFor("ending", { text: story.text, action }, STORY_MS);
  }

  template() {
    const album = this.#album.value;
    if (this.#problem.value) return caveat(this.#problem.value);
    if (!album) return html`<p class="note">${say("Looking…")}</p>`;
    const { entries, records } = album;
    const cards = entries.map(
      ({ name, is_found, cells }) => html`
        <li class=${is_found ? "" : "blank"}>
          ${is_found ? objectPicture(cells, squares("alive", cells)) : html`<span role="img" aria-label=${say("Still to find")}>?</span>`}${name}
        </li>`,
    );
    const rows = records.map((record) => html`<tr>${record.map((count) => html`<td>${formatCount(count)}</td>`)}</tr>`);
    return html`
      <p class="note">${say("Press Clear, draw, and play until it settles. What your drawing leaves behind is kept here.")}</p>
      <h3>${say("Found: {found} of {total}", { found: entries.filter((entry) => entry.is_found).length, total: entries.length })}</h3>
      <ul id="album">${cards}</ul>
      ${rows.length ? html`<h3>${say("My records")}</h3><table id="records"><tr><th>${say("Cells drawn")}</th><th>${say("Steps lasted")}</th></tr>${rows}</table>` : nothing}`;
  }
}
