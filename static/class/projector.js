// Projector mode: the full screen, in high contrast, with controls that hide until the pointer moves.
import { element, html, nothing, render } from "../shell/dom.js";
import { say } from "../words.js";

/** @typedef {Pick<import("../app.js").App, "state" | "surface" | "update">} Needs */

const IDLE_MS = 2500;

/**
 * @param {Needs} app
 * @param {boolean} projector
 */
export function setProjector(app, projector) {
  if (projector === app.state.projector) return;
  document.body.classList.toggle("projector", projector);
  app.update({ projector, drawer: null });
  app.surface.recolour();
  // An iPhone has no full screen, and any browser may refuse it. The rest still works.
  if (projector) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

/** @param {Needs} app */
export function listenForIdle(app) {
  let timer = 0;
  const wake = () => {
    clearTimeout(timer);
    document.body.classList.remove("idle");
    timer = setTimeout(() => document.body.classList.add("idle"), IDLE_MS);
  };
  // A finger cannot hover, so its first touch only shows the controls. It must not draw or press a hidden button.
  /** @param {PointerEvent} event */
  const onlyWake = (event) => {
    if (event.pointerType !== "touch" || event.target !== element("board")) return;
    if (!document.body.matches(".projector.idle")) return;
    event.stopPropagation();
    wake();
    element("board").addEventListener("touchend", (end) => end.preventDefault(), { once: true });
  };
  addEventListener("pointerdown", onlyWake, { capture: true });
  for (const type of ["pointermove", "pointerdown", "focusin"]) addEventListener(type, wake);
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || setProjector(app, false));
  wake();
}

/**
 * @param {Needs["state"]} state
 * @param {import("./share-dialog.js").ShareDialog} share
 */
export function renderCorner({ projector, people }, { address }) {
  const joining = html`
    <div>
      <p class="address">${people?.closed ? say("Closed to newcomers") : address?.isOpenToOthers ? address.typed : say("Not on the network yet")}</p>
      <p class="code">${address?.code}</p>
    </div>`;
  render(projector && address ? joining : nothing, element("corner"));
}
