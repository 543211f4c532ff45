// The banner under the header. It appears when this page shows something other than what the room sees.
import { element, html, nothing, render } from "../shell/dom.js";
import { say } from "../words.js";
import { sendAsHost } from "./people.js";

/** @param {import("../app.js").App} app */
export function renderBanner(app) {
  const { seat, people, wall, run } = app.state;
  /** @type {(text: string, label?: string, run?: () => void) => unknown} */
  const banner = (text, label, run) => html`
    <div class="island" role="status">
      <span>${text}</span>${label ? html`<button class="outlined" @click=${run}>${label}</button>` : nothing}
    </div>`;
  let contents;
  const [lastClass] = app.settings.classes;
  if (seat?.whose && app.may("host")) {
    const leftAt = app.results?.leftAt;
    const label = leftAt
      ? say("Back to the results")
      : people?.own_boards
        ? say("Back to the wall")
        : say("Back to the shared board");
    const back = async () =>
      (await sendAsHost(app, { type: "show", guest: null })) && leftAt && app.results?.open(leftAt);
    contents = banner(
      seat.shown_try
        ? say("{name}'s {attempt}", { name: seat.whose, attempt: seat.shown_try })
        : say("{name}'s board", { name: seat.whose }),
      label,
      back,
    );
  } else if (run?.is_trial) {
    contents = banner(say("You are trying this as a student"), say("Stop"), () => app.lesson.end());
  } else if (run) {
    contents = nothing; // The step's card already says where this page is.
  } else if (app.lessonsDrawer?.banner) {
    contents = banner(app.lessonsDrawer.banner.text, app.lessonsDrawer.banner.label, app.lessonsDrawer.banner.run);
  } else if (people?.own_boards && !wall) {
    contents = banner(say("Guests are on their own boards"), say("See the wall"), () => app.update({ wall: true }));
  } else if (seat?.whose && !app.hasRight("run")) {
    contents = banner(say("The host has paused everyone"));
  } else if (lastClass && seat?.number === null && !people?.guests.length) {
    contents = banner(say("This is your own board"), say("Back to my class"), () =>
      location.assign(`/r/${lastClass.code}`),
    );
  }
  render(contents ?? nothing, element("banner"));
}
