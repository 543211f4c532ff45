// A click can put something else under the pointer: the next item of a list, another button, or the bare board.
// The second half of a double click is dropped unless it lands on the same control as the first.

const DOUBLE_MS = 450;
const DOUBLE_PIXELS = 20;

export function listenForDoubleClicks() {
  /** @type {{control: Element | null, name: string, time: number, x: number, y: number} | null} */
  let first = null;
  let isTouch = false;

  /** @param {MouseEvent} event */
  const isStray = (event) => {
    if (!first) return false;
    const { control, name } = controlAt(event);
    const isNear = Math.hypot(event.clientX - first.x, event.clientY - first.y) < DOUBLE_PIXELS;
    // Browsers count a mouse's clicks, but neither taps nor pointer events.
    const isCounted = event.type !== "pointerdown" && !isTouch;
    const isSecond = isCounted ? event.detail > 1 : isNear && event.timeStamp - first.time < DOUBLE_MS;
    return isSecond && (control !== first.control || name !== first.name);
  };
  /** @param {MouseEvent} event */
  const drop = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };

  addEventListener(
    "pointerdown",
    (event) => {
      isTouch = event.pointerType === "touch";
      if (event.target instanceof HTMLCanvasElement && isStray(event)) drop(event);
    },
    true,
  );
  addEventListener("mousedown", (event) => isStray(event) && drop(event), true);
  addEventListener(
    "click",
    (event) => {
      if (!event.detail) return; // It came from a key or a script.
      if (isStray(event)) drop(event);
      else first = { ...controlAt(event), time: event.timeStamp, x: event.clientX, y: event.clientY };
    },
    true,
  );
}

/**
 * The control under an event, with a name, since rendering can reuse an element for another control.
 * The name is its action's if it has one, so that Play and Pause count as the same.
 * @param {Event} event
 */
function controlAt({ target }) {
  const element = target instanceof Element ? target : null;
  const control = element?.closest("label") ?? element?.closest("button, a, summary") ?? element;
  const name = control?.getAttribute("data-action") ?? control?.getAttribute("aria-label");
  return { control, name: name ?? (control?.matches("button") ? (control.textContent ?? "") : "") };
}
