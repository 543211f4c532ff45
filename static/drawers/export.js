// The Export drawer: the board as a file, as a picture, on the clipboard, or inside a link.

import { copy } from "../input/clipboard.js";
import { request, roomRequest } from "../net/api.js";
import { caveat, html, iconButton, nothing, withTarget } from "../shell/dom.js";

const WORKING = { text: "Working…", afterMs: 400 };

export class ExportDrawer {
  #app;
  /** @type {import("../net/protocol.js").ExportFormat[]} */
  #formats = [];
  #formatsAreFor = "";
  #chosen = "rle";
  /** What the browser would not copy, for the user to copy by hand. */
  #uncopied = "";

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    if (isOpen) this.#refreshFormats();
    else this.#uncopied = this.#formatsAreFor = "";
  }

  template() {
    const loss = this.#formats.find((format) => format.id === this.#chosen)?.caveat;
    const choose = withTarget(({ value }) => {
      this.#chosen = value;
      this.#app.update();
    });
    const text = () => this.#export(this.#chosen).then((response) => response.text());
    const link = async () =>
      location.origin + (await this.#app.messages.during(WORKING, roomRequest(this.#app, "link"))).path;

    return html`
      <div class="scroll">
        <section>
          <h3>Pattern</h3>
          <div class="row">
            <select aria-label="Format" @change=${choose}>
              ${this.#formats.map(({ id, title }) => html`<option value=${id} .selected=${id === this.#chosen}>${title}</option>`)}
            </select>
          </div>
          ${caveat(loss ?? "")}
          <div class="row even">
            ${iconButton("outlined", "download", "Download", () => this.#download(this.#chosen))}
            ${iconButton("outlined", "copy", "Copy", () => this.#copy(text(), "The pattern is on the clipboard."))}
          </div>
        </section>
        <section>
          <h3>Picture</h3>
          <div class="row even">
            ${["png", "svg", "gif"].map((kind) => iconButton("outlined", "download", kind.toUpperCase(), () => this.#download(kind)))}
          </div>
          <p class="note">SVG stays sharp on slides and worksheets. The GIF plays on from here, and loops.</p>
        </section>
        <section>
          <h3>Link</h3>
          <div class="row even">${iconButton("outlined", "link", "Copy link", () => this.#copy(link(), "The link is on the clipboard."))}</div>
          <p class="note">The link holds the pattern itself. Whoever follows it gets a copy of their own.</p>
        </section>
        ${
          this.#uncopied
            ? html`<section>
          <h3><label for="uncopied">This browser would not copy it. Copy it from here</label></h3>
          <textarea id="uncopied" readonly .value=${this.#uncopied} @focus=${withTarget((input) => input.select())}></textarea>
        </section>`
            : nothing
        }
      </div>`;
  }

  /** @param {string} kind */
  #export(kind) {
    const { messages, settings } = this.#app;
    return messages.during(WORKING, request(`/api/rooms/${settings.room}/export/${kind}`));
  }

  /** Refetch the formats when the rule or edges change, because their caveats depend on both. */
  #refreshFormats() {
    const { viewport, state } = this.#app;
    const key = `${viewport.status?.rule} ${viewport.status?.edges}`;
    if (key === this.#formatsAreFor || !state.connected) return;
    this.#formatsAreFor = key;
    this.#attempt(async () => {
      this.#formats = await this.#app.messages.during(WORKING, roomRequest(this.#app, "formats"));
    });
  }

  /** @param {string} kind */
  #download(kind) {
    this.#attempt(async () => {
      const response = await this.#export(kind);
      const names = response.headers.get("Content-Disposition") ?? "";
      const [, name] = names.match(/filename\*=UTF-8''([^;]+)/) ?? names.match(/filename="?([^";]+)/) ?? [];
      const href = URL.createObjectURL(await response.blob());
      Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
  }

  /**
   * @param {Promise<string>} text
   * @param {string} confirmation
   */
  #copy(text, confirmation) {
    this.#attempt(async () => {
      this.#uncopied = (await copy(text)) ? "" : await text;
      if (!this.#uncopied) this.#app.messages.confirm(confirmation);
    });
  }

  /** @param {() => Promise<void>} work */
  #attempt(work) {
    work().then(
      () => this.#app.update(),
      (error) => this.#app.messages.warn(error.message),
    );
  }
}
