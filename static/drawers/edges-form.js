// The choice of a board's edges. The ways of joining them appear once Wrap is chosen.
import { areJoined, edgesOf, joiningOf } from "../board/edges.js";
import { html, live, nothing, toggle, withTarget } from "../shell/dom.js";
import { say, sayIn } from "../words.js";
import { choice } from "./choice.js";

/** @type {Record<string, string>} */
const NOTES = {
  dead: say("Nothing lives beyond the edges."),
  infinite: say("There are no edges: a glider can fly for ever."),
  wrap: say("What leaves one side comes back on the other."),
  shifted: say("One pair of sides is joined with a slide. The single arrows meet."),
  klein: say("What crosses a side with a single arrow comes back as its mirror image."),
  "cross-surface": say("What crosses any side comes back on the other, as its mirror image."),
  sphere: say("The top is joined to the left side, and the bottom to the right, so the board is square."),
};
const JOININGS = {
  wrap: say("Torus"),
  shifted: say("Shifted torus"),
  klein: say("Klein bottle"),
  "cross-surface": say("Cross-surface"),
  sphere: say("Sphere"),
};

/**
 * @param {string} edges
 * @param {number[] | null} size
 * @param {(edges: string) => void} choose
 */
export function edgesForm(edges, size, choose) {
  const joining = joiningOf(edges);
  const kind = joining.kind === "wrap" && joining.shift ? "shifted" : joining.kind;
  const family = /** @type {"dead" | "wrap" | "infinite"} */ (areJoined(edges) ? "wrap" : edges);
  const join = withTarget(({ value }) =>
    choose(value === "shifted" ? `wrap+${Math.ceil((size?.[0] ?? 1) / 4)}` : value),
  );
  const slide = withTarget(({ valueAsNumber: shift, validity }) => {
    if (validity.valid) choose(edgesOf({ ...joining, shift }));
  });
  const turn = () => choose(edgesOf({ ...joining, isSideways: !joining.isSideways }));
  const most = (size?.[Number(joining.isSideways)] ?? 1) - 1;
  const joinedAs = html`
    <div class="row">
      <select aria-label=${say("Joined as")} @change=${join}>
        ${Object.entries(JOININGS).map(([value, name]) => html`<option value=${value} .selected=${live(value === kind)}>${name}</option>`)}
      </select>
      ${kind === "shifted" ? html`${sayIn("a torus is shifted by a number of cells", "by")} <input aria-label=${sayIn("of a torus", "Shift")} type="number" min=${-most} max=${most} required .value=${String(joining.shift)} @change=${slide}>` : nothing}
    </div>`;
  return html`
    ${choice(say("Edges"), { dead: sayIn("edges", "Dead"), wrap: say("Wrap"), infinite: say("Infinite") }, family, choose)}
    ${family === "wrap" ? joinedAs : nothing}
    <p class="note">${NOTES[kind]}</p>
    ${kind === "shifted" || kind === "klein" ? toggle(kind === "klein" ? say("Twist the left and right sides") : say("Shift the left and right sides"), joining.isSideways, turn) : nothing}`;
}
