// The view's buttons, and the bar that runs the board. Each shows only what this page may use.

import { ACTIONS } from "../input/actions.js";
import { SPEEDS, setSpeed, speedIndex, speedText } from "../input/speeds.js";
import { say } from "../words.js";
import { button, buttons } from "./button.js";
import { element, html, live, nothing, render, sayMarked, withTarget } from "./dom.js";

/** @param {import("../app.js").App} app */
export function renderViewButtons(app) {
  const { state, status } = app;
  const { follow } = ACTIONS;
  // A board that fills the screen is always all in view, so it has no Keep in view button.
  const canFollow = app.sharedView.canFollowHost || follow.pressed?.(app) || (status && !status.fills_screen);
  render(
    [
      state.projector ? button(app, ACTIONS.projector, "square") : nothing,
      canFollow ? button(app, follow, "square") : nothing,
      buttons(app, "square", ACTIONS.fit, ACTIONS.zoomIn, ACTIONS.zoomOut),
    ],
    element("zoom"),
  );
}

/** @param {import("../app.js").App} app */
export function renderControls(app) {
  const { state, status } = app;
  const { clear, random, reset, back, play, step } = ACTIONS;
  element("controls").hidden = !app.may("run");
  document.body.classList.toggle("without-controls", !app.may("run"));
  const speed = status ? status.speed : 10;
  const isFullSpeed = speed === null && status?.playing;
  const log2Stride = BigInt(isFullSpeed ? status.stride : 1).toString(2).length - 1;
  const editing = html`<div class="group">${buttons(app, "", clear, random)}</div>`;
  const running = html`
    <div class="group">${buttons(app, "", reset, back)}${button(app, play, "primary")}${button(app, step)}</div>
    <div class="group speed">
      <label for="speed">${say("Speed")}</label>
      <span id="speed-value">${isFullSpeed ? sayMarked("{number} steps at a time", { number: html`2<sup>${log2Stride}</sup>` }) : speedText(speed)}</span>
      <input id="speed" type="range" min="0" max=${SPEEDS.length - 1} .value=${live(String(speedIndex(speed)))}
        aria-valuetext=${speedText(speed)}
        ?disabled=${!state.connected} @input=${withTarget((input) => setSpeed(app, input.valueAsNumber))}>
    </div>`;
  render(
    [app.may("edit") && app.may("draw") ? editing : nothing, app.may("run") ? running : nothing],
    element("buttons"),
  );
}
