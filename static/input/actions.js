// Everything a user can do with one click or one key. This table feeds the buttons, the keys and the help.

import { rectOf } from "../board/rects.js";
import { openGallery } from "../class/gallery-dialog.js";
import { setProjector } from "../class/projector.js";
import { element } from "../shell/dom.js";
import { derived } from "../signals.js";
import { say, sayIn } from "../words.js";
import { advancePart } from "./advance.js";
import { moveCursor, pressCursor, toggleCursor } from "./cell-cursor.js";
import { copySelection } from "./clipboard.js";
import { setSpeed, speedIndex } from "./speeds.js";
import { startText } from "./text-tool.js";

/** @import { App } from "../app.js" */
/** @import { Action } from "../shell/button.js" */

/** @typedef {(label: string, icon: string, keys: string[], run: Action["run"], more?: Partial<Action>) => Action} ActionFactory */

const ZOOM_FACTOR = 1.5;
const PAN_PIXELS = 80;
const CURSOR_JUMP = 8;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {(app: App) => boolean} Predicate */
/** @type {Predicate} */
const connected = (app) => app.state.connected;
/** @type {Predicate} */
const running = (app) => derived(() => Boolean(app.status?.playing || app.status?.seek));
/** @type {Predicate} */
const selected = (app) => connected(app) && app.editor.selection !== null && !app.editor.isBusy;
/** @type {Predicate} */
const turnable = (app) => selected(app) || app.editor.floating !== null;
/** @type {Predicate} */
const isTypingText = (app) => app.editor.floating?.text !== undefined;
/** @type {Predicate} */
const hasCursor = (app) => app.editor.hasCursor || app.editor.floating !== null;

/** @type {Predicate} */
const movesLesson = (app) => Boolean(app.state.run?.moves || app.state.run?.leads) && app.hasRight("run");
/** @type {Predicate} */
const hasStrokes = (app) => app.status?.authors.includes(app.state.seat?.number ?? -1) ?? false;

/** @type {(group: Action["group"], defaults: Partial<Action>) => ActionFactory} */
const factory = (group, defaults) => (label, icon, keys, run, more) => ({
  label,
  icon,
  keys,
  run,
  group,
  ...defaults,
  ...more,
});
const play = factory("run", { enabled: connected, needs: "run" });
const learn = factory("learn", { enabled: movesLesson });
const draw = factory("draw", { needs: "draw" });
const edit = factory("edit", { enabled: selected, needs: "edit" });
const view = factory("look", { repeats: true, leavesFloating: true });
const open = factory("open", {});

/** @type {(type: "step" | "back" | "clear") => Action["run"]} */
const pauseAnd = (type) => (app) => app.send({ type }, { playing: false });
/** @type {(by: number) => Action["run"]} */
const changeSpeed = (by) => (app) => setSpeed(app, speedIndex(app.status?.speed ?? null) + by);
/** @type {(type: "undo" | "redo") => Action["run"]} */
const undoOrRedo = (type) => async (app) => {
  const isDone = await app.send({ type }, app.may("run") ? { playing: false } : {});
  const moved = isDone && rectOf(app.status?.lifted);
  if (moved && app.editor.tool === "select" && !app.editor.floating) app.editor.select(moved);
};

/** @type {(label: string, icon: string, keys: string[], tool: App["editor"]["tool"]) => Action} */
const tool = (label, icon, keys, tool) => {
  /** @param {App} app */
  const choose = (app) => {
    app.editor.reset();
    app.editor.tool = tool;
    app.editor.keepMirrorInView();
  };
  return draw(label, icon, keys, choose, {
    pressed: (app) => app.editor.tool === tool && !app.editor.floating,
    needs: ["select", "label", "arrow"].includes(tool) ? "edit" : "draw",
  });
};

/** @type {(label: string, icon: string, keys: string[], turn: import("../edit/clip.js").Turn) => Action} */
const turn = (label, icon, keys, turn) =>
  edit(label, icon, keys, (app) => app.editor.turn(turn), { enabled: turnable, leavesFloating: true });

/** @type {(label: string, icon: string, setting: "brush" | "mirror", value: number) => Action} */
const drawingOption = (label, icon, setting, value) => {
  /** @param {App} app */
  const choose = (app) => {
    app.editor.reset();
    app.editor[setting] = value;
    if (!app.editor.marksCells) app.editor.tool = "pencil";
    app.editor.keepMirrorInView();
  };
  return draw(label, icon, [], choose, { pressed: (app) => app.editor[setting] === value });
};

/** @type {(app: App) => void} */
const nextMirror = (app) =>
  drawingOption("", "", "mirror", app.editor.mirror === 8 ? 1 : 2 * app.editor.mirror).run(app);

/** @type {(event?: KeyboardEvent) => [number, number]} */
function arrowStep(event) {
  const [across, down] = ARROWS[event?.key ?? ""].map((sign) => sign * (event?.shiftKey ? CURSOR_JUMP : 1));
  return [across, down];
}

/** Any drawer but Class closes the wall, which would hide the board.
 * @type {(app: App, drawer: App["state"]["drawer"]) => void} */
const toggleDrawer = (app, drawer) =>
  app.update({ drawer: app.state.drawer === drawer ? null : drawer, wall: app.state.wall && drawer === "class" });

/** @type {(label: string, icon: string, key: string, drawer: App["state"]["drawer"], needs: Action["needs"]) => Action} */
const drawer = (label, icon, key, drawer, needs) =>
  open(label, icon, [key], (app) => toggleDrawer(app, drawer), {
    pressed: (app) => app.state.drawer === drawer,
    needs,
  });

/** @param {Pick<App, "settings">} app */
export const languagePage = ({ settings }) => `/language?back=${settings.room}`;

export const ACTIONS = {
  // This comes before Play, so that it gets Enter.
  place: edit(say("Place the floating pattern"), "", ["Enter"], pressCursor, {
    enabled: (app) => app.editor.floating !== null,
    leavesFloating: true,
  }),
  play: play(
    say("Play"),
    "play",
    [" ", "Enter"],
    (app) => app.send({ type: running(app) ? "pause" : "play" }, { playing: !running(app), seek: null }),
    { help: say("Play or pause"), appearance: (app) => (running(app) ? { label: say("Pause"), icon: "pause" } : null) },
  ),
  // These come before Step and Back, so that during a lesson they get a clicker's PageDown and PageUp.
  goOn: learn(say("Go on with the lesson"), "", ["PageDown"], (app) => app.lesson.click(1)),
  goBack: learn(say("Go back in the lesson"), "", ["PageUp"], (app) => app.lesson.click(-1)),
  step: play(sayIn("go on by one generation", "Step"), "step-forward", ["n", "PageDown"], pauseAnd("step"), {
    repeats: true,
  }),
  back: play(sayIn("go back by one generation", "Back"), "step-back", ["Backspace", "PageUp"], pauseAnd("back"), {
    repeats: true,
    enabled: (app) => connected(app) && app.status?.generation !== app.status?.timeline[1],
  }),
  reset: play(
    say("Reset"),
    "rotate-ccw",
    ["r"],
    async (app) => (await app.send({ type: "reset" }, { playing: false })) && app.viewport.returnToStart(),
    {
      help: say("Reset to where play began"),
      enabled: (app) => connected(app) && app.status?.timeline[0] !== app.status?.timeline[2],
    },
  ),
  faster: play(say("Faster"), "", ["+", "="], changeSpeed(1), { repeats: true, leavesFloating: true }),
  slower: play(say("Slower"), "", ["-"], changeSpeed(-1), { repeats: true, leavesFloating: true }),
  goTo: play(say("Go to generation…"), "", ["g"], (app) => {
    app.update({ drawer: "history" });
    element("go-to").focus();
  }),

  pencil: tool(say("Pencil"), "pencil", ["d", "1"], "pencil"),
  eraser: tool(say("Eraser"), "eraser", ["e", "2"], "eraser"),
  line: tool(sayIn("drawing tool", "Line"), "slash", ["l", "3"], "line"),
  rectangle: tool(say("Rectangle"), "square", ["4"], "rectangle"),
  select: tool(say("Select"), "square-dashed", ["v", "5"], "select"),
  text: draw(say("Text"), "type", ["7"], startText, { pressed: isTypingText, enabled: connected }),
  label: tool(say("Label"), "tag", ["8"], "label"),
  arrow: tool(say("Arrow"), "move-up-right", ["9"], "arrow"),
  hand: tool(say("Hand"), "hand", ["h", "6"], "hand"),
  thinBrush: drawingOption(say("Thin brush"), "brush-1", "brush", 1),
  thickBrush: drawingOption(say("Thick brush"), "brush-3", "brush", 3),
  thickestBrush: drawingOption(say("Thickest brush"), "brush-5", "brush", 5),
  noMirror: drawingOption(say("No mirror"), "mirror-1", "mirror", 1),
  twoWays: drawingOption(say("Mirror left and right"), "mirror-2", "mirror", 2),
  fourWays: drawingOption(say("Mirror four ways"), "mirror-4", "mirror", 4),
  eightWays: {
    ...drawingOption(say("Mirror eight ways"), "mirror-8", "mirror", 8),
    appearance: (/** @type {App} */ app) =>
      app.state.about?.is_hexagonal ? { label: say("Mirror twelve ways"), icon: "mirror-8" } : null,
  },
  nextMirror: draw(say("Mirror"), "mirror-2", [], nextMirror, {
    help: say("Mirror two, four or eight ways"),
    pressed: (app) => app.editor.mirror > 1,
    appearance: (app) => ({ label: say("Mirror"), icon: `mirror-${Math.max(app.editor.mirror, 2)}` }),
  }),
  cursor: draw(say("Show the cell cursor"), "", ["c"], toggleCursor, { needs: undefined, leavesFloating: true }),
  moveCursor: draw(
    say("Move it; with Shift, faster"),
    "",
    Object.keys(ARROWS),
    (app, event) => moveCursor(app, ...arrowStep(event)),
    { enabled: hasCursor, repeats: true, needs: undefined, leavesFloating: true },
  ),
  pressCursor: draw(say("Toggle its cell, or use the tool"), "", ["t"], pressCursor, {
    enabled: hasCursor,
    leavesFloating: true,
    needs: undefined,
  }),
  clear: draw(say("Clear"), "trash", [], pauseAnd("clear"), { enabled: connected, needs: "edit" }),
  random: draw(
    say("Random"),
    "dices",
    [],
    (app) =>
      app.send({
        type: "random",
        density: app.state.density / 100,
        area: app.status?.size ? null : app.viewport.soupArea(),
      }),
    { enabled: connected, needs: "edit" },
  ),

  undo: edit(say("Undo"), "undo-2", ["Mod+z"], undoOrRedo("undo"), {
    enabled: (app) => connected(app) && Boolean(app.may("edit") ? app.status?.can_undo : hasStrokes(app)),
    needs: "draw",
  }),
  redo: edit(say("Redo"), "redo-2", ["Mod+Shift+z", "Mod+y"], undoOrRedo("redo"), {
    enabled: (app) => connected(app) && Boolean(app.status?.can_redo),
  }),
  selectAll: edit(say("Select all"), "square-dashed", ["Mod+a"], (app) => app.editor.selectAll(), {
    enabled: connected,
  }),
  copy: edit(say("Copy"), "copy", ["Mod+c"], (app) => copySelection(app, false)),
  cut: edit(say("Cut"), "scissors", ["Mod+x"], (app) => copySelection(app, true)),
  // Never enabled: only the browser's own paste event may read the clipboard.
  paste: edit(say("Paste"), "", ["Mod+v"], () => {}, { enabled: () => false }),
  remove: edit(say("Delete"), "trash", ["Delete", "Mod+Backspace"], (app) => app.editor.selectionEdits.fill(0)),
  turnLeft: turn(say("Rotate left"), "rotate-ccw-square", ["<", ","], "left"),
  turnRight: turn(say("Rotate right"), "rotate-cw-square", [">", "."], "right"),
  flipX: turn(say("Flip left to right"), "flip-vertical-2", ["x"], "flip_x"),
  flipY: turn(say("Flip top to bottom"), "flip-horizontal-2", ["y"], "flip_y"),
  nudge: edit(
    say("Nudge it; with Shift, faster"),
    "",
    Object.keys(ARROWS),
    (app, event) => app.editor.selectionEdits.nudge(...arrowStep(event)),
    { repeats: true },
  ),
  advance: edit(say("Advance only this"), "fast-forward", ["/"], advancePart, {
    help: say("Advance only the selection or the floating pattern"),
    enabled: turnable,
    leavesFloating: true,
  }),
  fill: edit(say("Fill at random"), "dices", ["%"], (app) => app.editor.selectionEdits.fill(app.state.density / 100)),

  zoomIn: view(say("Zoom in"), "plus", ["]"], (app) => app.viewport.zoomBy(ZOOM_FACTOR)),
  zoomOut: view(say("Zoom out"), "minus", ["["], (app) => app.viewport.zoomBy(1 / ZOOM_FACTOR)),
  fit: view(say("Fit"), "scan", ["f"], ({ viewport }) => {
    viewport.followsHost = false;
    viewport.fit();
  }),
  follow: view(say("Keep in view"), "locate-fixed", ["k"], (app) => app.sharedView.toggleFollowing(), {
    repeats: false,
    pressed: (app) => (app.sharedView.canFollowHost ? app.viewport.followsHost : app.viewport.followsPattern),
    appearance: (app) =>
      app.sharedView.canFollowHost ? { label: say("Follow the host"), icon: "locate-fixed" } : null,
  }),
  projector: view(say("Projector mode"), "presentation", ["z"], (app) => setProjector(app, !app.state.projector), {
    repeats: false,
    pressed: (app) => app.state.projector,
    needs: "host",
  }),
  pan: view(say("Pan"), "", Object.keys(ARROWS), ({ viewport }, event) => {
    const [x, y] = ARROWS[event?.key ?? ""].map((sign) => -sign * PAN_PIXELS * viewport.ratio);
    viewport.pan(x, y);
  }),

  patterns: {
    ...drawer(say("Patterns"), "shapes", "p", "patterns", "edit"),
    enabled: (/** @type {App} */ app) => !app.state.run?.step.is_drawn,
  },
  board: drawer(say("Board"), "sliders-horizontal", "b", "board", "edit"),
  learn: drawer(say("Learn"), "graduation-cap", "a", "learn", undefined),
  lessons: open(say("Lessons"), "book-open", [], (app) => app.lessonsDrawer?.open(null), { needs: "host" }),
  themes: drawer(say("Colours"), "palette", "w", "themes", undefined),
  about: drawer(say("Name and notes"), "message-square-text", "q", "about", "edit"),
  history: drawer(say("History"), "chart-line", "i", "history", "run"),
  export: {
    ...drawer(say("Export"), "download", "s", "export", "run"),
    /** @param {import("../app.js").App} app */
    run: (app) => (app.state.wall && !app.state.results ? openGallery(app) : toggleDrawer(app, "export")),
  },
  boards: drawer(say("My boards"), "layout-grid", "m", "boards", "run"),
  class: drawer(say("Class"), "users", "u", "class", "host"),
  results: open(say("Results"), "table-2", [], (app) => app.results?.open(), { needs: "host" }),
  share: open(say("Share"), "qr-code", ["j"], (app) => app.update({ dialog: "share", drawer: null }), {
    needs: "host",
  }),
  open: open(say("Open a file…"), "folder-open", ["o"], () => element("open-file").click(), { needs: "edit" }),
  language: open(say("Language"), "globe", [], (app) => location.assign(languagePage(app))),
  help: open(say("Help"), "circle-question-mark", ["?"], (app) => app.update({ dialog: "help" }), {
    leavesFloating: true,
  }),
  escape: open(
    say("Cancel, or close"),
    "",
    ["Escape"],
    (app) => {
      const { menu, drawer, projector } = app.state;
      if (menu) return app.update({ menu: null });
      if (app.annotations.escape() || app.editor.escape()) return;
      if (drawer) app.update({ drawer: null });
      else if (projector) setProjector(app, false);
      else app.update({ caption: false });
    },
    { leavesFloating: true },
  ),
};
