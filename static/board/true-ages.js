// Gives a paused board the same colours on every page. A page that has missed generations, or has had cells out of view,
// cannot know their ages, so it asks the server for them.

/** The view must rest for this long first, so that a pan or a zoom makes one request. */
const REST_MS = 120;

export class TrueAges {
  #cellImage;
  #api;
  #redraw;
  #timer = 0;
  #isAsking = false;
  /** @type {import("../net/frame.js").Frame | null} */
  #askedFor = null;

  /**
   * @param {import("./cell-image.js").CellImage} cellImage
   * @param {import("../net/api.js").RoomApi} api
   * @param {() => void} redraw
   */
  constructor(cellImage, api, redraw) {
    this.#cellImage = cellImage;
    this.#api = api;
    this.#redraw = redraw;
  }

  sync() {
    const frame = this.#cellImage.guessedFrame;
    if (!frame || frame === this.#askedFor || this.#isAsking) return;
    if (frame.status.playing || frame.status.seek) return;
    this.#askedFor = frame;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(frame), REST_MS);
  }

  /** @param {import("../net/frame.js").Frame} frame */
  async #ask(frame) {
    const cellImage = this.#cellImage;
    if (cellImage.guessedFrame !== frame) return;
    const { status, view } = frame;
    const rect = `x=${view.x}&y=${view.y}&width=${view.columns}&height=${view.rows}`;
    this.#isAsking = true;
    const looks = await this.#api
      .fetch(`ages/${status.drawing}/${status.generation}?${rect}`)
      .then(async (response) => new Uint8Array(await response.arrayBuffer()))
      .catch(() => null); // The guessed colours stay.
    this.#isAsking = false;
    if (cellImage.guessedFrame !== frame || looks?.length !== frame.pixels.length) return this.sync();
    cellImage.setLooks(looks);
    this.#redraw();
  }
}
