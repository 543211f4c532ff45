// The Learn drawer: a list of things to do, and then the panel of the one that is chosen.
import { element, html, icon, nothing } from "../shell/dom.js";
import { whyPanel } from "./why.js";

/** @import { App } from "../app.js" */

/** @typedef {{icon: string, title: string, text: string, needs?: "edit" | "host", start?: (app: App) => void}} Entry */

/** @type {Record<string, Entry>} */
export const LEARN_ENTRIES = {
  tour: {
    icon: "map",
    title: "Take the tour",
    text: "From four rules to a logic gate.",
    needs: "edit",
    async start(app) {
      const isByKeyboard = document.activeElement?.matches(":focus-visible");
      app.update({ drawer: null, tool: "pencil" });
      if ((await app.send({ type: "tour", stop: 0 })) && isByKeyboard) element("tour-next")?.focus();
    },
  },
  lessons: {
    icon: "book-open",
    title: "Lessons",
    text: "Run a ready-made one, or write your own.",
    needs: "host",
    start: (app) => app.lessons.open(null),
  },
  why: { icon: "lightbulb", title: "Why this cell?", text: "Point at a cell to learn its fate." },
  predict: { icon: "eye", title: "Predict, then reveal", text: "Mark what you think comes next.", needs: "edit" },
  census: { icon: "tags", title: "Name what is there", text: "Blocks, blinkers, gliders and more." },
  challenges: { icon: "trophy", title: "Challenges", text: "Eight things to make.", needs: "edit" },
  inPlace: {
    icon: "code",
    title: "In place, step by step",
    text: "Follow the Python, line by line.",
    start: (app) => app.learn.inPlace.open(),
  },
  check: {
    icon: "file-check",
    title: "Check my program",
    text: "Find out where your own Life goes wrong.",
    start: (app) => app.update({ dialog: "check" }),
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
    const panel = this.#panel;
    return (
      (panel === "challenges" && this.#app.learn.challenges.chosen?.title) ||
      (panel ? LEARN_ENTRIES[panel].title : "Learn")
    );
  }

  /** Whether a phone shows the drawer along the top, clear of the tools. */
  get isDocked() {
    return this.#panel === "challenges" ? Boolean(this.#app.learn.challenges.chosen) : this.#panel !== null;
  }

  backButton() {
    const { learn, status } = this.#app;
    if (!this.#panel || status?.prediction) return nothing;
    const back = () =>
      this.#panel === "challenges" && learn.challenges.chosen ? learn.challenges.choose(null) : learn.show(null);
    return html`<button class="square back" aria-label="Back to the list" @click=${back}>${icon("chevron-left")}</button>`;
  }

  template() {
    const app = this.#app;
    const { prediction, census, challenges } = app.learn;
    const panel = this.#panel;
    if (panel) {
      const contents = panel === "why" ? whyPanel(app) : { predict: prediction, census, challenges }[panel].template();
      return html`<div class="scroll panel" tabindex="0">${contents}</div>`;
    }
    const entries = Object.entries(LEARN_ENTRIES)
      .filter(([, { needs }]) => app.hasRight(needs))
      .map(([name, { icon: picture, title, text, start }]) => {
        const choose = () => (start ? start(app) : app.learn.show(/** @type {App["state"]["panel"]} */ (name)));
        return html`
          <button class="lesson" aria-label=${title} ?disabled=${!app.state.connected} @click=${choose}>
            <span class="badge">${icon(picture)}</span><span><strong>${title}</strong><span class="note">${text}</span></span>
          </button>`;
      });
    return html`<div class="scroll lessons">${entries}</div>`;
  }
}
