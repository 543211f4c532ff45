import { nothing } from "../shell/dom.js";

export class AboutDrawer {
  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.app = app;
  }

  template() {
    return nothing;
  }
}
