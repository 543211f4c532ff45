// The Text tool. What is typed floats over the board as cells, and a board that is too small for it grows.
import { rectSize, sizeOf } from "../edit/clip.js";
import { cellsOfText } from "../edit/lettering.js";
import { element, html, icon, live, onSubmit, withTarget } from "../shell/dom.js";
import { say } from "../words.js";
import { focusBoard } from "./focus.js";

/** @typedef {Pick<import("../app.js").App, "editor" | "may" | "send" | "state" | "status" | "update" | "viewport">} Needs */

// Font sizes, in cells.
const SIZES = [10, 13, 17, 24, 34];
const MAX_CHARACTERS = 60;
// A board that has to grow is made this much larger than the text, to leave room for what becomes of it.
const ROOM_AROUND = 1.3;

/** @param {Needs} app */
export function startText(app) {
  app.editor.float({ name: "", cells: [], repeats: false, text: "" });
  app.update({ hint: false, drawer: null });
  app.editor.pointAtCentre();
  element("text").focus();
}

/**
 * @param {Needs} app
 * @param {string} text
 */
export function textForm(app, text) {
  const { textSize } = app.state;
  /** @type {(label: string, name: string, size: number) => unknown} */
  const sizeButton = (label, name, size) => {
    const resize = () => {
      app.update({ textSize: size });
      setText(app, text);
    };
    return html`<button type="button" class="square" aria-label=${label} title=${label} ?disabled=${!SIZES[size]} @click=${resize}>${icon(name)}</button>`;
  };
  return html`
    <form @submit=${onSubmit(() => app.editor.place())}>
      <input id="text" aria-label=${say("Words to draw")} placeholder=${say("Type a name")} maxlength=${MAX_CHARACTERS} autocomplete="off"
        enterkeyhint="done" .value=${live(text)} @input=${withTarget(({ value }) => setText(app, value))}>
      ${sizeButton(say("Smaller letters"), "smaller-letters", textSize - 1)}${sizeButton(say("Larger letters"), "larger-letters", textSize + 1)}
      <button class="primary" ?disabled=${!app.editor.floating?.cells.length}>${say("Place")}</button>
    </form>`;
}

/**
 * @param {Needs} app
 * @param {string} text
 */
function setText(app, text) {
  const { editor, viewport, state, status } = app;
  const seen = viewport.camera.rectIn(viewport.area);
  const wasTooLarge = overflowOf(app, editor.floating?.cells ?? []) > 1;
  const cells = cellsOfText(text, SIZES[state.textSize], status?.size?.[0] ?? Number(seen.width));
  editor.floating = { name: "", cells, repeats: false, text, makeRoom: () => makeRoom(app) };
  const { width, height } = rectSize(cells);
  const { preview } = editor;
  if (wasTooLarge && overflowOf(app, cells) <= 1) viewport.fit();
  else if (preview && (wasTooLarge || width > seen.width || height > seen.height)) {
    viewport.fit({ x: preview.origin.x - 2n, y: preview.origin.y - 2n, width: width + 4n, height: height + 4n });
  }
}

/** Resolves to false if the board had to grow and could not. @param {Needs} app */
async function makeRoom(app) {
  const { editor, status } = app;
  const { floating } = editor;
  if (!floating?.cells.length || !status) return false;
  if (element("context").contains(document.activeElement)) focusBoard();
  if (!app.may("edit")) return true;
  // A new board's opening pattern is cleared, since it would make the words unreadable and is no one's work.
  if (status.is_greeting && app.state.connected) app.send({ type: "clear" }, { playing: false, is_greeting: false });
  const overflow = overflowOf(app, floating.cells);
  if (!status.size || overflow <= 1) return true;
  const [width, height] = status.size.map((length) => Math.ceil(length * overflow * ROOM_AROUND));
  editor.floating = null;
  const hasGrown = await app.send({ type: "reshape", edges: status.edges, size: [width, height] });
  editor.float(floating);
  editor.pointAtCentre();
  return hasGrown;
}

/**
 * How many times as wide or as tall as the board these cells are.
 * @param {Needs} app
 * @param {import("../edit/clip.js").Offsets} cells
 */
const overflowOf = ({ status }, cells) =>
  Math.max(...sizeOf(cells).map((length, axis) => length / (status?.size?.[axis] ?? Infinity)));
