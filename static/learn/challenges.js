// Challenges: choosing one, having it judged, and setting it for the class.
import { guestsHere, sendAsHost } from "../class/people.js";
import { reportKeptBoard } from "../input/open-pattern.js";
import { roomRequest } from "../net/api.js";
import { prefer } from "../preferences.js";
import { html, icon, messageOf, nothing } from "../shell/dom.js";

export class Challenges {
  #app;
  /** @type {string | null} */
  #id = null;
  #isStarted = false;
  #isBusy = false;
  /** @type {import("../net/protocol.js").Verdict | null} */
  #verdict = null;
  /** The outbox's last stroke when the verdict was requested. A later stroke hides the verdict. @type {unknown} */
  #judgedAfter = null;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  get chosen() {
    return this.#app.settings.challenges.find(({ id }) => id === this.#id);
  }

  /** @param {string | null} id */
  choose(id) {
    [this.#id, this.#verdict] = [id, null];
    const { seat, about } = this.#app.state;
    this.#isStarted = id === seat?.challenge || about?.scene === `challenge/${id}`;
    this.#app.update();
  }

  /** Open the challenge that the host has set. @param {string} id */
  join(id) {
    this.choose(id);
    this.#app.learn.show("challenges");
  }

  template() {
    const [app, { chosen }] = [this.#app, this];
    if (!chosen) {
      return app.settings.challenges.map(
        ({ id, title }) => html`
          <button class="line" @click=${() => this.choose(id)}>
            <span class="name">${title}</span>
            ${app.state.solved.includes(id) ? html`<span class="solved">${icon("check")}Solved</span>` : icon("chevron-right")}
          </button>`,
      );
    }
    const verdict = this.#judgedAfter === app.outbox.flushed() ? this.#verdict : null;
    const set = async () => {
      if (!(await sendAsHost(app, { type: "challenge", challenge: chosen.id }))) return;
      this.choose(null);
      app.update({ wall: true, drawer: null });
    };
    const start = html`<button class=${this.#isStarted ? "outlined" : "primary"} @click=${() => this.#start()}>${this.#isStarted ? "Start over" : "Start"}</button>`;
    const judge = html`<button class="primary" aria-busy=${this.#isBusy} @click=${() => this.#judge()}>Check my try</button>`;
    return html`
      <p class=${verdict ? "goal answered" : "goal"}>${chosen.goal}</p>
      <div id="verdict" role="status">
        ${verdict ? html`<p class=${verdict.solved ? "success" : "caveat"}><span><b>${verdict.solved ? "Solved!" : "Not yet."}</b> ${verdict.text}</span></p>` : nothing}
      </div>
      <div class="row even">${start}${this.#isStarted ? judge : nothing}</div>
      ${guestsHere(app.state.people) ? html`<button class="outlined" @click=${set}>${icon("users")}Set it for the class</button>` : nothing}`;
  }

  #start() {
    return this.#run(async () => {
      const answer = await roomRequest(this.#app, `challenges/${this.#id}/open`, {});
      [this.#isStarted, this.#verdict] = [true, null];
      this.#app.update({ tool: "pencil" });
      reportKeptBoard(this.#app, answer);
    });
  }

  #judge() {
    const [app, id] = [this.#app, String(this.#id)];
    return this.#run(async () => {
      const verdict = await roomRequest(app, `challenges/${id}/judge`, {});
      if (id === this.#id) this.#verdict = verdict;
      if (verdict.solved) prefer(app, { solved: [...new Set([...app.state.solved, id])] });
    });
  }

  /** @param {() => Promise<void>} request Made once the strokes so far have been answered. */
  async #run(request) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      this.#judgedAfter = this.#app.outbox.flushed();
      await this.#judgedAfter;
      await request();
    } catch (error) {
      this.#verdict = { solved: false, text: messageOf(error) };
    }
    this.#isBusy = false;
    this.#app.update();
  }
}
