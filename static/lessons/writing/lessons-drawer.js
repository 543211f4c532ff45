// The Lessons drawer: the list of lessons, one lesson with its steps, and the editor.
import { html } from "../../shell/dom.js";

export class LessonsDrawer {
  /** @param {import("../../app.js").App} app */
  constructor(app) {
    this.app = app;
  }

  get title() {
    return "Lessons";
  }

  /** Open the drawer on one lesson, or on the list. @param {string | null} _id */
  open(_id) {
    this.app.update({ drawer: "lessons", wall: false });
  }

  /** @param {boolean} _isOpen */
  sync(_isOpen) {}

  backButton() {
    return html``;
  }

  /** What the banner should say while a lesson is being edited and its drawer is closed.
   * @returns {{text: string, label: string, run: () => void} | null} */
  get banner() {
    return null;
  }

  template() {
    return html``;
  }
}
