// The board's edges and size. A change that would cut off live cells is shown on the board first, and kept up to date.
import { boardRect, boundingRect, rectOf } from "../board/rects.js";
import { caveat, element, html, icon, live, nothing, onSubmit, withTarget } from "../shell/dom.js";
import { offerUndo } from "../shell/status-messages.js";
import { flush, signal } from "../signals.js";
import { say, sayCount } from "../words.js";
import { edgesForm } from "./edges-form.js";

/** @import { Signal } from "../signals.js" */
/** @import { Cut, Status } from "../net/protocol.js" */

/** @typedef {{edges: Status["edges"], size: [number, number]}} BoardShape */

const DEFAULT_SIZE = [96, 54];
const MARGIN = 16;

export class ShapeEditor {
  #app;
  /** @type {number | undefined} */
  #placement;
  /** The size that the board had before it became infinite. @type {number[] | null} */
  #lastSize = null;
  /** What has been typed for the width and the height. @type {Signal<(string | undefined)[]>} */
  #typed = signal([]);
  #error = signal("");
  /** A shape that waits for the user to agree to its cut. @type {Signal<BoardShape | null>} */
  #wanted = signal(null);
  /** The cells that the server says would be cut off, and the `#key` that it was asked for. @type {Signal<(Cut & {key: string}) | null>} */
  #cut = signal(null);
  #askedKey = "";

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    const { status } = this.#app;
    const isNewBoard = status?.placement !== this.#placement;
    this.#lastSize = status?.size ?? (isNewBoard ? null : this.#lastSize);
    if (!isOpen || isNewBoard) {
      [this.#placement, this.#typed.value, this.#error.value] = [status?.placement, [], ""];
      this.#want(null);
    }
    if (this.#wanted.value && this.#key !== this.#askedKey) this.#preview(this.#wanted.value);
  }

  /** @param {Status} status */
  template({ edges, size }) {
    /** @type {(label: string, axis: number) => unknown} */
    const side = (label, axis) =>
      html`<input name="side-${axis}" aria-label=${label} type="number" min="1" max=${this.#app.settings.maxSide} required
        .value=${live(this.#typed.value[axis] ?? String(size?.[axis]))} @input=${withTarget((input) => this.#type(axis, input))}>`;
    const resize = onSubmit((field) =>
      this.#reshape({ edges, size: [Number(field("side-0")), Number(field("side-1"))] }),
    );
    /** @param {Status["edges"]} chosen */
    const choose = async (chosen) => {
      const [width, height] = size ?? this.#sizeForPlane();
      const longer = Math.max(width, height);
      await this.#reshape({ edges: chosen, size: chosen === "sphere" ? [longer, longer] : [width, height] });
      if (this.#app.status?.edges === "sphere" && width !== height)
        offerUndo(
          this.#app,
          say("A sphere must be square, so the board has grown to {side} × {side}.", { side: longer }),
        );
    };
    return html`
      ${edgesForm(edges, size, choose)}
      ${size ? html`<form class="row" @submit=${resize}>${side(say("Width"), 0)} × ${side(say("Height"), 1)}<button class="outlined">${say("Resize")}</button></form>` : nothing}
      <div id="shape-problem">${caveat(this.#error.value)}${this.#cutWarning()}</div>`;
  }

  #cutWarning() {
    const [wanted, cut] = [this.#wanted.value, this.#cut.value];
    if (!wanted || !cut || cut.key !== this.#key || cut.count === "0") return nothing;
    return html`
      <div class="caveat" role="alert">
        ${icon("triangle-alert")}
        <span>${sayCount("{count} live cell would be cut off. The frame shows what would stay.", "{count} live cells would be cut off. The frame shows what would stay.", BigInt(cut.count))}</span>
        <button class="outlined" @click=${() => this.#reshape(wanted, cut.count)}>${say("Cut them off")}</button>
        <button @click=${() => this.#cancel()}>${say("Leave it as it is")}</button>
      </div>`;
  }

  /** A string that changes whenever the cut may have changed. It is empty while the board plays. */
  get #key() {
    const { status } = this.#app;
    return status?.playing ? "" : JSON.stringify([this.#wanted.value, status?.drawing, status?.generation]);
  }

  /**
   * @param {number} axis
   * @param {HTMLInputElement} input
   */
  #type(axis, input) {
    this.#typed.value = Object.assign([...this.#typed.value], { [axis]: input.value });
    this.#error.value = "";
    const wanted = this.#wanted.value;
    if (wanted) {
      const size = wanted.size.map((length, at) => (at === axis ? input.valueAsNumber : length));
      this.#want(input.validity.valid ? { ...wanted, size: [size[0], size[1]] } : null);
    }
  }

  /**
   * @param {BoardShape} shape
   * @param {string} [cut] How many cells the user has agreed to lose.
   */
  async #reshape(shape, cut) {
    const app = this.#app;
    const { error, would_lose } = await app.submit({ type: "reshape", ...shape, cut }, { edges: shape.edges });
    this.#error.value = would_lose ? "" : (error ?? "");
    if (!error) this.#typed.value = [];
    if (would_lose && app.status?.playing) await app.send({ type: "pause" }, { playing: false });
    this.#want(would_lose ? shape : null);
    this.#showProblem();
  }

  #cancel() {
    this.#typed.value = [];
    this.#want(null);
  }

  /** @param {BoardShape | null} shape */
  #want(shape) {
    const { editor, viewport } = this.#app;
    if (!shape && editor.keptRect) {
      editor.keptRect = null;
      queueMicrotask(() => viewport.fit());
    }
    [this.#wanted.value, this.#askedKey] = [shape, ""];
  }

  /** @param {BoardShape} shape */
  async #preview(shape) {
    const app = this.#app;
    const key = this.#key;
    this.#askedKey = key;
    if (!key) return this.#want(null);
    /** @type {Cut | Error} */
    const cut = await app.api.request("cut", { type: "reshape", ...shape }).catch((error) => error);
    if (key !== this.#key) return;
    if (cut instanceof Error) this.#error.value = cut.message;
    else {
      const [kept, board] = [rectOf(cut.kept), app.status && boardRect(app.status)];
      if (kept && !app.editor.keptRect)
        app.viewport.fit(boundingRect([kept, board ?? kept], board ? 1n : kept.width / 2n));
      [this.#cut.value, app.editor.keptRect] = [{ ...cut, key }, kept];
    }
    this.#showProblem();
  }

  #showProblem() {
    flush();
    if (this.#error.value || this.#wanted.value) element("shape-problem")?.scrollIntoView({ block: "nearest" });
  }

  /** The size to give an infinite board that gets edges: its last one, or a larger one that holds the pattern. @returns {[number, number]} */
  #sizeForPlane() {
    const { status, settings } = this.#app;
    const [width, height] = (this.#lastSize ?? DEFAULT_SIZE).map((usual, axis) => {
      const needed = Number(status?.bounds?.[2 + axis] ?? 0);
      return needed <= usual ? usual : Math.min(needed + 2 * MARGIN, settings.maxSide);
    });
    return [width, height];
  }
}
