// The toolbars over the board: tools, view and playback. Each shows only what this page may use.

import { ACTIONS } from "../input/actions.js";
import { SPEEDS, setSpeed, speedIndex, speedText } from "../input/speeds.js";
import { button, buttons } from "./button.js";
import { element, html, live, nothing, render, withTarget } from "./dom.js";

/** @param {import("../app.js").App} app */
export function renderControls(app) {
  const { state, status } = app;
  const { pencil, eraser, line, rectangle, select, hand, undo, redo, clear, random, reset, back, play, step } = ACTIONS;
  element("board").dataset.tool = app.editor.toolOverride ? "pencil" : state.tool;
  element("tools").hidden = !app.may("draw");
  element("controls").hidden = !app.may("run");
  document.body.classList.toggle("without-controls", !app.may("run"));

  const tools = [
    pencil,
    eraser,
    line,
    rectangle,
    select,
    ACTIONS.label,
    ACTIONS.arrow,
    hand,
    ...(app.may("run") ? [] : [undo]),
  ];
  render(buttons(app, "square", ...tools), element("tools"));
  render(
    [
      buttons(app, "square roomy", ACTIONS.zoomIn, ACTIONS.zoomOut),
      buttons(app, "square", ACTIONS.fit, ACTIONS.follow),
      button(app, ACTIONS.projector, "square roomy"),
    ],
    element("zoom"),
  );

  const speed = status ? status.speed : 10;
  const isFullSpeed = speed === null && status?.playing;
  const log2Stride = BigInt(status?.stride ?? 1).toString(2).length - 1;
  const editing = html`
    <div class="group undoing">${buttons(app, "square", undo, redo)}</div>
    <div class="group">${buttons(app, "", clear, random)}</div>`;
  const running = html`
    <div class="group">${buttons(app, "", reset, back)}${button(app, play, "primary")}${button(app, step)}</div>
    <div class="group speed">
      <label for="speed">Speed</label>
      <input id="speed" type="range" min="0" max=${SPEEDS.length - 1} .value=${live(String(speedIndex(speed)))}
        aria-valuetext=${speed === null ? "As fast as it goes" : `${speed} generations a second`}
        ?disabled=${!state.connected} @input=${withTarget((input) => setSpeed(app, input.valueAsNumber))}>
      <span id="speed-value">${isFullSpeed ? html`2<sup>${log2Stride}</sup> a step` : speedText(speed)}</span>
    </div>`;
  render([app.may("edit") ? editing : nothing, app.may("run") ? running : nothing], element("buttons"));
}
