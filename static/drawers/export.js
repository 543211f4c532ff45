// The Export drawer: the board as a picture, as a file, on the clipboard, or inside a link.

import { copy } from "../input/copy.js";
import { randomId, request } from "../net/api.js";
import { appearanceQuery } from "../preferences.js";
import { caveat, html, icon, iconButton, nothing, withTarget } from "../shell/dom.js";
import { derived, signal } from "../signals.js";
import { allOf, say } from "../words.js";
import { canShareFiles, fileOf, noteOf, save, share } from "./files.js";
import { PictureOptions } from "./picture-options.js";

/** @import { Signal } from "../signals.js" */
/** @typedef {Pick<import("../app.js").App, "api" | "cellImage" | "editor" | "messages" | "outbox" | "settings" | "state" | "status" | "update" | "viewport">} Needs */

const WORKING = { text: say("Working…"), afterMs: 400 };
const PROGRESS_MS = 400;
const NOTE_MS = 12000;
/** At such an address, a link leads everyone to their own computer. */
const IS_LOOPBACK = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/.test(location.hostname);
const LINK = IS_LOOPBACK
  ? {
      note: say(
        "The link holds the pattern itself, but works only on this computer. To give someone the pattern, send a picture or a file.",
      ),
      copied: say("The link is on the clipboard. It works only on this computer."),
    }
  : {
      note: say(
        "The link holds the pattern itself. Anyone who can reach this Lifeboard gets a copy of their own from it.",
      ),
      copied: say("The link is on the clipboard."),
    };

/** @param {string} number */
const isFar = (number) => Math.abs(Number(number)) > 1e9;

export class ExportDrawer {
  #app;
  /** @type {Signal<import("../net/protocol.js").ExportFormat[]>} */
  #formats = signal([]);
  #formatsAreFor = "";
  #chosen = signal("rle");
  #pictureOptions;
  /** The files that are being fetched, so that a second click does not ask again. @type {Set<string>} */
  #fetching = new Set();
  /** What the browser would not copy, for the user to copy by hand. */
  #uncopied = signal("");

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
    this.#pictureOptions = new PictureOptions(app);
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    this.#pictureOptions.sync(isOpen);
    if (isOpen) this.#refreshFormats();
    else this.#uncopied.value = this.#formatsAreFor = "";
  }

  template() {
    const format = this.#formats.value.find(({ id }) => id === this.#chosen.value);
    const forGolly = this.#formats.value.filter((one) => one.golly_reads).map((one) => one.title);
    const choose = withTarget(({ value }) => {
      this.#chosen.value = value;
    });
    const text = () => this.#export(this.#chosen.value).then((file) => file.text());
    const link = async () =>
      location.origin + (await this.#app.messages.during(WORKING, this.#app.api.request("link"))).path;

    return html`
      <div class="scroll">
        ${this.#pictures()}
        <section>
          <h3>${say("To play elsewhere")}</h3>
          <div class="row even">
            <button class="outlined" title=${say("One file that plays this board in any browser, with no network")}
              @click=${() => this.#deliver(this.#webPagePath, save)}>${icon("download")}${say("Web page")}</button>
            <button class="outlined" title=${LINK.note} @click=${() => this.#copy(link(), LINK.copied)}>${icon("link")}${say("Copy link")}</button>
          </div>
        </section>
        <section>
          <h3>${say("Pattern file")}</h3>
          <div class="row">
            <select aria-label=${say("Format")} @change=${choose}>
              ${this.#formats.value.map(({ id, title }) => html`<option value=${id} .selected=${id === this.#chosen.value}>${title}</option>`)}
            </select>
            <button class="square outlined" aria-label=${say("Download")} title=${say("Download")} @click=${() => this.#deliver(this.#chosen.value, save)}>${icon("download")}</button>
            <button class="square outlined" aria-label=${say("Copy")} title=${say("Copy")} @click=${() => this.#copy(text(), say("The pattern is on the clipboard."))}>${icon("copy")}</button>
          </div>
          ${caveat(format?.refusal ?? format?.caveat ?? "")}
          ${format && !format.golly_reads ? html`<p class="note">${say("Golly reads {formats}, but not {format}.", { formats: allOf(forGolly), format: format.title })}</p>` : nothing}
        </section>
        ${
          this.#uncopied.value
            ? html`<section>
          <h3><label for="uncopied">${say("This browser would not copy it. Copy it from here")}</label></h3>
          <textarea id="uncopied" readonly .value=${this.#uncopied.value} @focus=${withTarget((input) => input.select())}></textarea>
        </section>`
            : nothing
        }
      </div>`;
  }

  get #webPagePath() {
    const { sharedRect: rect, followsPattern } = this.#app.viewport;
    const view = rect ? `view=${[rect.x, rect.y, rect.width, rect.height]}` : `keep_in_view=${followsPattern}`;
    return `html?${view}&${appearanceQuery(this.#app)}`;
  }

  #pictures() {
    const [app, options] = [this.#app, this.#pictureOptions];
    /** @type {(classes: string, kind: string) => unknown} */
    const shareButton = (classes, kind) =>
      iconButton(classes, "share", say("Send {kind}", { kind }), () =>
        this.#deliver(options.path(kind.toLowerCase()), (file) => share(app.messages, file)),
      );
    /** @type {(classes: string, kind: string) => unknown} */
    const saveButton = (classes, kind) =>
      iconButton(classes, "download", kind, () => this.#deliver(options.path(kind.toLowerCase()), save));
    const shares = canShareFiles();
    return html`
      <section>
        <h3>${say("Picture")}</h3>
        ${options.previews()}
        ${shares ? html`<div class="row even">${shareButton("primary", "GIF")}${shareButton("outlined", "PNG")}</div>` : nothing}
        <div class="row even">
          ${saveButton(shares ? "outlined" : "primary", "GIF")}
          <div class="row even stills">${saveButton("outlined", "PNG")}${saveButton("outlined", "SVG")}</div>
        </div>
        ${options.note ? html`<p class="note" role="status">${options.note}</p>` : nothing}
        ${options.template()}
      </section>`;
  }

  /** @param {string} path A format, and perhaps a query. */
  async #export(path) {
    const app = this.#app;
    const job = randomId();
    const aborter = new AbortController();
    const cancel = () => {
      aborter.abort();
      app.api.request(`exports/${job}`, {}).catch(() => {});
    };
    const id = path.replace(/\?.*/, "");
    const message = {
      ...WORKING,
      text: say("Exporting {format}…", {
        format: this.#formats.value.find((one) => one.id === id)?.title ?? id.toUpperCase(),
      }),
      busy: true,
      progress: 0,
      action: { label: say("Cancel"), run: cancel },
    };
    let timer = 0;
    const poll = async () => {
      const { done = 0 } = await app.api.request(`exports/${job}`).catch(() => ({ done: 0 }));
      if (!timer) return;
      message.progress = Math.max(message.progress, done);
      app.messages.set(job, message);
      timer = setTimeout(poll, PROGRESS_MS);
    };
    app.messages.set(job, message);
    timer = setTimeout(poll, PROGRESS_MS);
    try {
      const address = app.api.url(`export/${path}${path.includes("?") ? "&" : "?"}job=${job}`);
      if (app.state.connected) await app.outbox.flushed();
      const response = await request(address, { signal: aborter.signal });
      const note = noteOf(response);
      if (note) app.messages.showFor("toast", { text: note }, NOTE_MS);
      return await fileOf(response);
    } catch (error) {
      throw aborter.signal.aborted ? aborter.signal.reason : error;
    } finally {
      clearTimeout(timer);
      timer = 0;
      app.messages.remove(job);
    }
  }

  /** Refetch the formats when what their caveats depend on changes. */
  #refreshFormats() {
    const { cellImage, state } = this.#app;
    const key = derived(() => {
      const status = cellImage.frame?.status;
      return `${status?.rule} ${status?.edges} ${status?.bounds?.some(isFar)}`;
    });
    if (!state.connected || key === this.#formatsAreFor) return;
    this.#formatsAreFor = key;
    this.#attempt(async () => {
      this.#formats.value = await this.#app.messages.during(WORKING, this.#app.api.request("formats"));
    });
  }

  /**
   * @param {string} path
   * @param {(file: File) => void} deliver
   */
  #deliver(path, deliver) {
    if (this.#fetching.has(path)) return;
    this.#fetching.add(path);
    const file = this.#export(path).finally(() => this.#fetching.delete(path));
    this.#attempt(() => file.then(deliver));
  }

  /**
   * @param {Promise<string>} text
   * @param {string} confirmation
   */
  #copy(text, confirmation) {
    this.#attempt(async () => {
      this.#uncopied.value = (await copy(text)) ? "" : await text;
      if (!this.#uncopied.value) this.#app.messages.confirm(confirmation);
    });
  }

  /** @param {() => Promise<void>} work */
  #attempt(work) {
    work().catch((error) => error.name === "AbortError" || this.#app.messages.warn(error.message));
  }
}
