// The choices for an exported picture, and previews of what they give.

import { messageOf } from "../net/api.js";
import { coloursQuery, reducesFlashing } from "../preferences.js";
import { html, icon, live, nothing, toggle, withTarget } from "../shell/dom.js";
import { derived, observe, signal } from "../signals.js";
import { say, sayIn } from "../words.js";
import { noteOf, read } from "./files.js";

/** @import { Signal } from "../signals.js" */
/** @typedef {Pick<import("../app.js").App, "api" | "editor" | "settings" | "state" | "status" | "update" | "viewport">} Needs */
/** @typedef {{url?: string, note: string}} Preview */

const FRAMES = {
  pattern: say("The pattern"),
  selection: say("The selection"),
  view: say("My view"),
  board: say("The whole board"),
};
const LENGTHS = { settled: say("Until it settles"), cycle: say("One cycle"), number: say("A number of generations") };
const SIZES = Object.fromEntries(["360", "720", "1080", "2048"].map((size) => [size, say("{size} pixels", { size })]));
const [PREVIEW_PIXELS, PREVIEW_MS, MOST_PREVIEWED_CELLS] = [240, 200, 100_000];

export class PictureOptions {
  #app;
  /** An empty `frame` means the selection if there is one, and otherwise the pattern. */
  #chosen = observe({ frame: "", length: "settled", generations: "100", size: "", inColour: true, fromDrawing: true });
  /** @type {Record<"gif" | "png", Signal<Preview>>} */
  #previews = { gif: signal({ note: "" }), png: signal({ note: "" }) };
  #subject = "";
  #timer = 0;

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
  }

  /** @type {(kind: string, size?: string | number) => string} */
  path(kind, size = this.#chosen.size) {
    const [app, { length, generations, inColour, fromDrawing }] = [this.#app, this.#chosen];
    const { selection } = app.editor;
    const rect = this.#frame === "selection" ? selection : this.#frame === "view" ? app.viewport.seenRect : null;
    const parts = [
      `frame=${rect ? [rect.x, rect.y, rect.width, rect.height] : this.#frame === "board" ? "board" : "pattern"}`,
      kind === "gif" &&
        `start=${fromDrawing ? "drawing" : "now"}&length=${length === "number" ? encodeURIComponent(generations) : length}`,
      size && `size=${size}`,
      inColour && coloursQuery(app),
    ];
    return `${kind}?${parts.filter(Boolean).join("&")}`;
  }

  /** A board that is playing keeps the previews that it has. @param {boolean} isOpen */
  sync(isOpen) {
    const { status, state } = this.#app;
    const moment = derived(() =>
      [status?.placement, status?.drawing, status?.rule, status?.playing || status?.generation].join(),
    );
    const subject =
      isOpen && state.connected ? `${moment} ${this.path("gif", PREVIEW_PIXELS)} ${reducesFlashing(state)}` : "";
    if (subject === this.#subject) return;
    this.#subject = subject;
    clearTimeout(this.#timer);
    if (subject) this.#timer = setTimeout(() => this.#refresh("png").then(() => this.#refresh("gif")), PREVIEW_MS);
    else for (const preview of Object.values(this.#previews)) preview.value = { note: "" };
  }

  previews() {
    const pictures = Object.entries(this.#previews).map(
      ([kind, { value }]) =>
        html`<div class="preview">${value.url ? html`<img src=${value.url} alt=${say("A preview of the {format}", { format: kind.toUpperCase() })}>` : nothing}</div>`,
    );
    return html`<div class="row even">${pictures}</div>`;
  }

  /** What there is to say of the GIF, such as that it skips generations. */
  get note() {
    return this.#previews.gif.value.note;
  }

  template() {
    const [chosen, { editor, status }] = [this.#chosen, this.#app];
    /** @type {(label: string, key: "frame" | "length" | "size", options: object, value?: string) => unknown} */
    const select = (label, key, options, value = chosen[key]) => html`
      <label for="picture-${key}">${label}</label>
      <select id="picture-${key}" @change=${withTarget((field) => Object.assign(chosen, { [key]: field.value }))}>
        ${Object.entries(options).map(([id, text]) => html`<option value=${id} .selected=${live(id === value)}>${text}</option>`)}
      </select>`;
    const hasSize = derived(() => Boolean(status?.size));
    const frames = Object.entries(FRAMES).filter(
      ([id]) => (id !== "selection" || editor.selection) && (id !== "board" || hasSize),
    );
    const number = html`
      <label for="picture-generations">${say("Generations")}</label>
      <input id="picture-generations" inputmode="numeric" .value=${chosen.generations}
        @input=${withTarget(({ value }) => Object.assign(chosen, { generations: value }))}>`;
    /** @type {(label: string, key: "inColour" | "fromDrawing") => unknown} */
    const flag = (label, key) => toggle(label, chosen[key], () => Object.assign(chosen, { [key]: !chosen[key] }));
    return html`
      <details class="fold">
        <summary>${icon("chevron-right")}${say("Options")}<span class="credit">${FRAMES[this.#frame]}</span></summary>
        <div class="picture-options">
          ${select(sayIn("what a picture shows", "Frame"), "frame", Object.fromEntries(frames), this.#frame)}
          ${select(sayIn("of a GIF, in time", "Length"), "length", LENGTHS)}${chosen.length === "number" ? number : nothing}
          ${select(say("Size"), "size", { "": say("Automatic"), ...SIZES })}
        </div>
        ${flag(say("Start the GIF from my drawing"), "fromDrawing")}${flag(say("Use my colours"), "inColour")}
        <p class="note">${say("A picture has its pattern inside, so it opens here as a board. SVG stays sharp at any size.")}</p>
      </details>`;
  }

  get #frame() {
    const [{ frame }, { selection }] = [this.#chosen, this.#app.editor];
    const usual = selection ? "selection" : "pattern";
    return /** @type {keyof typeof FRAMES} */ (!frame || frame === "selection" ? usual : frame);
  }

  /** @param {"gif" | "png"} kind */
  async #refresh(kind) {
    const [app, subject] = [this.#app, this.#subject];
    if (!subject) return;
    const isLarge = Number(app.status?.population) > MOST_PREVIEWED_CELLS;
    const preview = isLarge
      ? { note: say("This board is too large for a preview.") }
      : await this.#fetch(kind).catch((error) => ({ note: messageOf(error) }));
    if (subject === this.#subject) this.#previews[kind].value = preview;
  }

  /** With Reduce flashing, a GIF's preview is only its first frame. @param {string} kind */
  async #fetch(kind) {
    const response = await this.#app.api.fetch(`preview/${this.path(kind, PREVIEW_PIXELS)}`);
    const [blob, note] = [await response.blob(), noteOf(response)];
    if (!reducesFlashing(this.#app.state)) return { url: await read(blob, "readAsDataURL"), note };
    const still = await createImageBitmap(blob);
    const canvas = Object.assign(document.createElement("canvas"), { width: still.width, height: still.height });
    canvas.getContext("2d")?.drawImage(still, 0, 0);
    return { url: canvas.toDataURL(), note };
  }
}
