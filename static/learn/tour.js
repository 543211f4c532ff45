// The tour's card, and moving between its stops.
import { html, icon, nothing } from "../shell/dom.js";
import { fatesLegend } from "./why.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export const isTouring = (app) => app.state.connected && Boolean(app.state.about?.tour);

/** Clicks are queued, so that each starts from where the last one ended. */
let clicks = Promise.resolve();

/**
 * Go forward or back: through the stop's generations first, if it has any, and then to another stop.
 * @param {App} app
 * @param {1 | -1} by
 */
export function moveTour(app, by) {
  clicks = clicks.then(async () => {
    const tour = app.state.about?.tour;
    if (!tour) return;
    const [generation, stop] = [Number(app.status?.generation), tour.stop + by];
    if (by > 0 ? generation < tour.steps : generation > 0 && generation <= tour.steps) {
      await app.send({ type: by > 0 ? "step" : "back" });
    } else if (stop >= 0) await app.send({ type: "tour", stop: stop < tour.stops ? stop : null });
  });
}

/**
 * @param {App} app
 * @param {import("../net/protocol.js").TourStatus} tour
 */
export function tourCard(app, { stop, stops, title, text, overlay }) {
  const buttons = html`
    <div class="row">
      <button class="square" aria-label="End the tour" title="End the tour" @click=${() => app.send({ type: "tour", stop: null })}>${icon("x")}</button>
      <button class="square outlined" aria-label="Previous" title="Previous (PageUp)" @click=${() => moveTour(app, -1)}>${icon("chevron-left")}</button>
      <button id="tour-next" class="primary" title="Next (PageDown)" @click=${() => moveTour(app, 1)}>${stop + 1 < stops ? "Next" : "Finish"}</button>
    </div>`;
  return html`
    <section id="tour" class="island" aria-label="The tour">
      <div role="status"><h2>${title} <span class="credit">${stop + 1} of ${stops}</span></h2><p>${text}</p></div>
      ${overlay === "fates" ? fatesLegend() : nothing}
      ${app.may("edit") ? buttons : nothing}
    </section>`;
}
