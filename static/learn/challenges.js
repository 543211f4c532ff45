// Challenges: choosing one, having it judged, and setting it for the class.
import { guestsHere, sendAsHost } from "../class/people.js";
import { offerToReplace, reportKeptBoard } from "../input/open-pattern.js";
import { roomRequest } from "../net/api.js";
import { prefer } from "../preferences.js";
import { caveat, html, icon, messageOf, nothing } from "../shell/dom.js";

export class Challenges {
  #app;
  /** @type {string | null} */
  #id = null;
  #isBusy = false;
  /**
   * The reply to the last request, which is shown only while its subject is the present one.
   * @type {{subject: string, verdict?: import("../net/protocol.js").Verdict, problem?: string} | null}
   */
  #reply = null;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  get chosen() {
    return this.#app.settings.challenges.find(({ id }) => id === this.#id);
  }

  /** The challenge and the drawing. It includes the connection, so that a failure to connect goes on reconnecting. */
  get #subject() {
    const { status, state } = this.#app;
    return String([this.#id, status?.game, status?.placement, status?.drawing, state.connected]);
  }

  /** @param {string | null} id */
  choose(id) {
    this.#id = id;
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
    const reply = this.#reply?.subject === this.#subject ? this.#reply : null;
    const { verdict, problem = "" } = reply ?? {};
    const isStarted = app.state.about?.scene === `challenge/${chosen.id}`;
    const set = async () => {
      if (!(await sendAsHost(app, { type: "challenge", challenge: chosen.id }))) return;
      this.choose(null);
      app.update({ wall: true, drawer: null });
    };
    // The buttons keep their places, so that Start never turns into Start over.
    return html`
      <p class=${reply ? "goal answered" : "goal"}>${chosen.goal}</p>
      <div class="row even attempt">
        <button class="outlined" ?disabled=${!isStarted} @click=${() => this.#start()}>Start over</button>
        <button class="primary" aria-busy=${this.#isBusy} @click=${() => (isStarted ? this.#judge() : this.#start())}>${isStarted ? "Check my try" : "Start"}</button>
      </div>
      <div id="verdict" role="status">
        ${verdict ? html`<p class=${verdict.solved ? "success" : "caveat"}><span><b>${verdict.solved ? "Solved!" : "Not yet."}</b> ${verdict.text}</span></p>` : caveat(problem)}
      </div>
      ${guestsHere(app.state.people) ? html`<button class="outlined" @click=${set}>${icon("users")}Set it for the class</button>` : nothing}`;
  }

  #start(query = "") {
    return this.#run(async () => {
      const answer = await roomRequest(this.#app, `challenges/${this.#id}/open${query}`, {});
      this.#app.update({ tool: "pencil" });
      reportKeptBoard(this.#app, answer);
    });
  }

  #judge() {
    const [app, id] = [this.#app, String(this.#id)];
    return this.#run(async (subject) => {
      const verdict = await roomRequest(app, `challenges/${id}/judge`, {});
      if (subject === this.#subject) this.#reply = { subject, verdict };
      if (verdict.solved) prefer(app, { solved: [...new Set([...app.state.solved, id])] });
    });
  }

  /** @param {(subject: string) => Promise<void>} request Made once the strokes so far have been answered. */
  async #run(request) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#app.update();
    await this.#app.outbox.flushed();
    const subject = this.#subject;
    await request(subject).catch((error) => {
      if (offerToReplace(this.#app, error, () => this.chosen && this.#start("?anyway"))) return;
      this.#reply = { subject, problem: messageOf(error) };
    });
    this.#isBusy = false;
    this.#app.update();
  }
}
