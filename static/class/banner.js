// The banner under the header. It appears when this page shows something other than what the room sees.
import { element, html, nothing, render } from "../shell/dom.js";
import { sendAsHost } from "./people.js";

/** @param {import("../app.js").App} app */
export function renderBanner(app) {
  const { seat, people, wall } = app.state;
  /** @type {(text: string, label?: string, run?: () => void) => unknown} */
  const banner = (text, label, run) => html`
    <div class="island" role="status">
      <span>${text}</span>${label ? html`<button class="outlined" @click=${run}>${label}</button>` : nothing}
    </div>`;
  let contents;
  if (app.status?.prediction && app.state.drawer !== "learn") {
    contents = banner("A prediction is open", "Show it", () => app.learn.show("predict"));
  } else if (seat?.whose && app.may("host")) {
    const label = people?.own_boards ? "Back to the wall" : "Back to the shared board";
    contents = banner(`${seat.whose}'s board`, label, () => sendAsHost(app, { type: "show", guest: null }));
  } else if (app.lessons.banner) {
    contents = banner(app.lessons.banner.text, app.lessons.banner.label, app.lessons.banner.run);
  } else if (people?.own_boards && !wall) {
    contents = banner("Guests are on their own boards", "See the wall", () => app.update({ wall: true }));
  } else if (seat?.whose && !app.hasRight("run")) contents = banner("The host has paused everyone");
  render(contents ?? nothing, element("banner"));
}
