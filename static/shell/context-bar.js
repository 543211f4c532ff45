// The tools that appear only in context: beside a selection, for a floating pattern, or to start selecting.

import { ACTIONS } from "../input/actions.js";
import { textForm } from "../input/text-tool.js";
import { say } from "../words.js";
import { button, buttons } from "./button.js";
import { element, html, icon, nothing, render } from "./dom.js";
import { slideBeside } from "./layout.js";

const GAP = 10;

/** @param {import("../app.js").App} app */
export function renderContextBar(app) {
  const { editor, viewport } = app;
  const { floating, selection } = editor;
  const turns = () => buttons(app, "square", ACTIONS.turnRight, ACTIONS.flipX, ACTIONS.flipY, ACTIONS.advance);
  let contents;
  const putAway = html`
    <button class="square" aria-label=${say("Put it away")} title=${say("Put it away (Esc)")} @click=${() => editor.escape()}>
      ${icon(floating?.repeats ? "check" : "x")}
    </button>`;
  if (floating?.text !== undefined) contents = html`${textForm(app, floating.text)}${putAway}`;
  else if (floating) {
    const open = () => {
      editor.escape();
      floating.open?.();
    };
    contents = html`
      <span class="name">${floating.name}</span>${turns()}
      ${floating.open ? html`<button class="outlined" @click=${open}>${say("Open as board")}</button>` : nothing}
      ${putAway}`;
  } else if (selection && !editor.isBusy) {
    contents = [
      buttons(app, "square", ACTIONS.copy, ACTIONS.cut),
      turns(),
      buttons(app, "square", ACTIONS.fill, ACTIONS.remove),
    ];
  } else if (editor.tool === "select" && !editor.isBusy && !editor.toolOverride) {
    const { copied } = editor;
    const paste =
      copied &&
      html`<button @click=${() => editor.float({ name: "", cells: copied, repeats: false })}>${icon("stamp")}${say("Paste")}</button>`;
    // A phone has no Ctrl+V, but lets one paste into a field.
    contents = html`${button(app, ACTIONS.selectAll)}${paste}<input id="paste-here" aria-label=${say("Paste a pattern")} placeholder=${say("Paste here")} inputmode="none" @beforeinput=${(/** @type {Event} */ event) => event.preventDefault()}>`;
  }
  if (editor.keptRect && !floating) contents = undefined; // The preview of a new size needs the whole view.
  const bar = element("context");
  if (!contents && bar.hidden) return;
  bar.hidden = !contents;
  render(contents ?? nothing, bar);

  const box = selection && !floating ? viewport.camera.boxOf(selection) : null;
  const { ratio } = viewport;
  slideBeside(
    bar,
    box && { left: box.left / ratio, top: box.top / ratio, right: box.right / ratio, bottom: box.bottom / ratio },
    GAP,
  );
}
