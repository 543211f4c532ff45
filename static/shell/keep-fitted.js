// Fits the board again when the parts around it take more room, or less.
import { derived, untracked, watch } from "../signals.js";
import { element } from "./dom.js";

const NEIGHBOURS = ["top", "lesson", "banner", "caption", "other-rule", "tools", "palette", "controls", "drawer"];

/**
 * @param {import("../state.js").State} state
 * @param {import("../board/viewport.js").Viewport} viewport
 * @param {import("../board/surface.js").Surface} surface
 */
export function keepBoardFitted(state, viewport, surface) {
  const refit = () => {
    viewport.isForTapping = Boolean(state.run?.step.is_drawn);
    viewport.refit();
    if (viewport.isForTapping) viewport.widenSubject();
  };

  // The board stays put when a part only shrinks. A lesson's card does so in the middle of a stroke, as its verdict goes.
  /** @type {Map<Element, number>} */
  const heights = new Map();
  const observer = new ResizeObserver((entries) => {
    const hasGrownOrGone = entries.some(
      ({ target, contentRect: { height } }) => !height || height > (heights.get(target) ?? 0),
    );
    for (const { target, contentRect } of entries) heights.set(target, contentRect.height);
    if (!hasGrownOrGone) return;
    refit();
    surface.draw();
  });
  for (const id of NEIGHBOURS) observer.observe(element(id));

  // Another drawer, screen or step gets all the room that there is, even if its parts are smaller than the last one's.
  watch(() => {
    derived(() => {
      const { drawer, panel, wall, projector, run } = state;
      return String([drawer, panel, wall, projector, run?.id, run?.step.index, run?.is_revealed]);
    });
    untracked(refit);
  });
}
