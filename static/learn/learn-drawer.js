// The Learn drawer: a list of things to do, and then the panel of the one that is chosen.
import { openChallenges, predictPanel, startLesson } from "../lessons/start.js";
import { html, icon, nothing } from "../shell/dom.js";
import { say } from "../words.js";
import { whyPanel } from "./why.js";

/** @import { App } from "../app.js" */

/** @typedef {{icon: string, title: string, text: string, needs?: "edit" | "host", needsCounts?: boolean, start?: (app: App) => void}} Entry `needsCounts` means that it works only under a rule which counts neighbours, as Life's does. */

/** @type {Record<string, Entry>} */
export const LEARN_ENTRIES = {
  tour: {
    icon: "map",
    title: say("Take the tour"),
    text: say("From four rules to a logic gate."),
    needs: "edit",
    start: (app) => startLesson(app, { lesson: "tour" }),
  },
  lessons: {
    icon: "book-open",
    title: say("Lessons"),
    text: say("Run a ready-made one, or write your own."),
    needs: "host",
    start: (app) => app.lessonsDrawer?.open(null),
  },
  why: {
    icon: "lightbulb",
    title: say("Why this cell?"),
    text: say("Point at a cell to learn its fate."),
    needsCounts: true,
  },
  predict: {
    icon: "eye",
    title: say("Predict, then reveal"),
    text: say("Mark what you think comes next."),
    needs: "edit",
    needsCounts: true,
  },
  census: {
    icon: "tags",
    title: say("Name what is there"),
    text: say("Blocks, blinkers, gliders and more."),
    needsCounts: true,
  },
  album: { icon: "images", title: say("My album"), text: say("What your drawings left, and your records.") },
  experiment: {
    icon: "flask-conical",
    title: say("Experiment"),
    text: say("Run hundreds of soups, and see what matters."),
    start: (app) => app.learn.openExperiment(),
  },
  challenges: {
    icon: "trophy",
    title: say("Challenges"),
    text: say("Eight things to make."),
    needs: "edit",
    start: openChallenges,
  },
  program: {
    icon: "file-check",
    title: say("Write it yourself"),
    text: say("Code one generation, or follow ours line by line."),
    start: (app) => app.learn.withPrograms((dialog) => dialog.open()),
  },
};

export class LearnDrawer {
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  get #panel() {
    return this.#app.state.panel;
  }

  get title() {
    return this.#panel ? LEARN_ENTRIES[this.#panel].title : say("Learn");
  }

  /** Whether a phone shows the drawer along the top, clear of the tools. During a lesson, its card is there. */
  get isDocked() {
    return this.#panel !== null && this.#panel !== "album" && !this.#app.state.run;
  }

  backButton() {
    const back = () => this.#app.learn.show(null);
    const button = html`<button class="square back" aria-label=${say("Back to the list")} @click=${back}>${icon("chevron-left")}</button>`;
    return this.#panel ? button : nothing;
  }

  template() {
    const app = this.#app;
    const panel = this.#panel;
    if (panel) {
      const contents =
        panel === "why" ? whyPanel(app) : panel === "predict" ? predictPanel(app) : app.learn[panel].template();
      return html`<div class="scroll panel" tabindex="0">${contents}</div>`;
    }
    const entries = Object.entries(LEARN_ENTRIES)
      .filter(([, { needs }]) => app.may(needs) && (!needs || app.hasRight("host") || app.state.run?.leads !== false))
      .map(([name, { icon: picture, title, text, needsCounts, start }]) => {
        const isUnfit = Boolean(needsCounts && app.state.about?.no_counts);
        const choose = () => (start ? start(app) : app.learn.show(/** @type {App["state"]["panel"]} */ (name)));
        return html`
          <button class="lesson" aria-label=${title} ?disabled=${!app.state.connected || isUnfit} @click=${choose}>
            <span class="badge">${icon(picture)}</span><span><strong>${title}</strong><span class="note">${isUnfit ? say("Only under a rule like Life's.") : text}</span></span>
          </button>`;
      });
    return html`<div class="scroll lessons">${entries}</div>`;
  }
}
