// The drawing tools. The commonest are in sight, and the rest are in a menu with the brushes and the mirrors.
import { ACTIONS } from "../input/actions.js";
import { say } from "../words.js";
import { button, buttons } from "./button.js";
import { element, html, nothing, render } from "./dom.js";
import { isUprightPhone } from "./layout.js";
import { menu } from "./menu.js";

/** @param {import("../app.js").App} app */
export function renderToolbar(app) {
  const { editor } = app;
  const { pencil, eraser, select, line, rectangle, text, label, arrow, hand, undo, redo } = ACTIONS;
  element("board").dataset.tool = editor.toolOverride ? "pencil" : editor.tool;
  element("tools").hidden = !app.may("draw");

  // An upright phone has room for Text and Mirror in the bar. A lesson keeps its plainer one.
  const hasToys = isUprightPhone() && !app.state.run;
  const folded = [line, rectangle, ...(hasToys ? [] : [text]), label, arrow, hand];
  const chosen = folded.find((tool) => tool.pressed?.(app));
  const classes = [
    chosen ? "chosen" : "",
    select.pressed?.(app) ? "chosen-on-phone" : "",
    editor.brush > 1 || (editor.mirror > 1 && !hasToys) ? "marked" : "",
  ];
  const contents = html`
    <div class="tool-grid">${button(app, select, "phone-only")}${buttons(app, "", ...folded)}</div>
    <div class="stays" role="group" aria-label=${say("Brush")}>
      <span>${say("Brush")}</span>${buttons(app, "square", ACTIONS.thinBrush, ACTIONS.thickBrush, ACTIONS.thickestBrush)}
    </div>
    <div class="stays" role="group" aria-label=${say("Mirror")}>
      <span>${say("Mirror")}</span>${buttons(app, "square", ACTIONS.noMirror, ACTIONS.twoWays, ACTIONS.fourWays, ACTIONS.eightWays)}
    </div>`;
  render(
    html`
      ${buttons(app, "square", pencil, eraser)}${button(app, select, "square not-on-phone")}
      ${hasToys ? buttons(app, "square toy", text, ACTIONS.nextMirror) : nothing}
      ${menu(app, "tools", { label: say("More tools"), icon: chosen?.icon ?? "pencil-ruler", classes: classes.join(" ") }, contents)}
      <hr>${button(app, undo, "square")}${redo.enabled?.(app) ? button(app, redo, "square") : nothing}`,
    element("tools"),
  );
}
