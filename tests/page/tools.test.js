import assert from "node:assert/strict";
import { test } from "node:test";
import { rleOf, turned } from "../../static/edit/clip.js";
import { cell, editorOf, rect, seeded, settled } from "./support.js";

const GLIDER = [
  [1, 0],
  [2, 1],
  [0, 2],
  [1, 2],
  [2, 2],
];

function press(editor, first, ...rest) {
  editor.pointAt(cell(...first));
  editor.begin();
  for (const point of rest) editor.pointAt(cell(...point));
}

function drag(editor, ...points) {
  press(editor, ...points);
  editor.finish();
}

const sorted = (cells) => cells.map(String).sort();
const painted = ({ x, y, cells }) => cells.map(([across, down]) => [Number(x) + across, Number(y) + down]);
const row = (from, to, y) => Array.from({ length: to - from + 1 }, (_, at) => [from + at, y]);

test("a fast drag leaves no gaps, and retracing undoes nothing", () => {
  const { editor, sink } = editorOf();
  drag(editor, [2, 10], [12, 10], [2, 10], [6, 14]);
  assert.equal(sink.commands.length, 1);
  assert.deepEqual(sorted(painted(sink.commands[0])), sorted([...row(2, 12, 10), [3, 11], [4, 12], [5, 13], [6, 14]]));
});

test("a line joins its ends with one touching cell for each step", () => {
  const random = seeded(1);
  for (let trial = 0; trial < 200; trial++) {
    const { editor, sink } = editorOf();
    const [from, detour, to] = [0, 1, 2].map(() => [random(0, 29), random(0, 19)]);
    editor.tool = "line";
    drag(editor, from, detour, to);
    const cells = painted(sink.commands[0]);
    const distance = ([x, y], other) => Math.max(Math.abs(x - other[0]), Math.abs(y - other[1]));
    assert.deepEqual([cells[0], cells.at(-1), cells.length], [from, to, distance(from, to) + 1]);
    assert.ok(cells.slice(1).every((one, at) => distance(one, cells[at]) === 1));
  }
});

test("a rectangle is only its outline", () => {
  const { editor, sink } = editorOf();
  editor.tool = "rectangle";
  drag(editor, [5, 5], [20, 15], [2, 3]);
  assert.deepEqual(sorted(painted(sink.commands[0])), sorted([...row(2, 5, 3), [2, 4], [5, 4], ...row(2, 5, 5)]));
});

test("a stroke stops at the board's edge, and one that is wholly off it is not sent", () => {
  const { editor, sink, said } = editorOf();
  drag(editor, [27, 9], [33, 9]);
  drag(editor, [-5, -5], [-2, -5]);
  assert.deepEqual(sink.commands.map(painted), [row(27, 29, 9)]);
  assert.match(said[0].text, /off the edge/);
});

test("a stroke that is too long is cut short, and the user is told", () => {
  const { editor, sink, said } = editorOf({ maxStrokeCells: () => 4 });
  drag(editor, [0, 0], [3, 0], [6, 0]);
  assert.deepEqual(painted(sink.commands[0]), row(0, 3, 0));
  assert.match(said[0].text, /too long/);
});

test("the thin pencil erases from a live cell, even one whose stroke is not in a frame yet", async () => {
  const { editor, sink } = editorOf({ alive: [[8, 5]] });
  drag(editor, [8, 5], [10, 5]);
  drag(editor, [1, 1]);
  drag(editor, [1, 1]);
  assert.deepEqual(
    sink.commands.map(({ alive }) => alive),
    [false, true, false],
  );
  assert.equal(editor.strokes.length, 3);
  await settled();
  assert.deepEqual(editor.strokes, []);
});

test("under a rule of many states, a tap on the pen's state erases and a drag from it draws", () => {
  const { editor, sink } = editorOf({ alive: [[8, 5]], states: [{}, {}] });
  drag(editor, [8, 5], [9, 5]);
  drag(editor, [8, 5]);
  assert.deepEqual(
    sink.commands.map(({ alive }) => alive),
    [true, false],
  );
});

test("a thick brush draws over live cells", () => {
  const { editor, sink } = editorOf({ alive: [[8, 5]] });
  editor.brush = 3;
  drag(editor, [8, 5]);
  assert.ok(sink.commands[0].alive);
  assert.deepEqual(sorted(painted(sink.commands[0])), sorted([4, 5, 6].flatMap((y) => row(7, 9, y))));
});

test("mirrors copy a cell about the board's middle", () => {
  const copies = [
    [18, 11],
    [12, 11],
    [18, 9],
    [12, 9],
    [16, 13],
    [14, 13],
    [16, 7],
    [14, 7],
  ];
  for (const count of [2, 4, 8]) {
    const { editor, sink } = editorOf();
    editor.mirror = count;
    drag(editor, copies[0]);
    assert.deepEqual(sorted(painted(sink.commands[0])), sorted(copies.slice(0, count)));
  }
});

test("Escape drops a stroke, and nothing is drawn without the right to", () => {
  const { editor, sink } = editorOf();
  press(editor, [2, 2], [5, 2]);
  assert.ok(editor.escape());
  editor.finish();
  const watcher = editorOf({ may: () => false });
  drag(watcher.editor, [2, 2]);
  assert.deepEqual([editor.strokes, sink.commands, watcher.sink.commands], [[], [], []]);
});

test("a selection is cut to the board, is dragged with its cells, and goes back if the move is refused", async () => {
  const { editor, sink } = editorOf({ alive: [[1, 2]] });
  editor.tool = "select";
  drag(editor, [3, 3], [-4, 1]);
  assert.deepEqual(editor.selection, rect(0, 1, 4, 3));
  sink.accepts = false;
  press(editor, [1, 2], [11, 7]);
  assert.deepEqual(editor.dragged, { origin: rect(10, 6, 4, 3), cells: [[1, 1]] });
  editor.finish();
  assert.deepEqual([sink.commands[0].type, sink.commands[0].x, sink.commands[0].y], ["move", "10", "6"]);
  await settled();
  assert.deepEqual([editor.selection, editor.dragged], [rect(0, 1, 4, 3), null]);
});

test("a nudge stops at a dead edge, and comes round on a torus", () => {
  for (const [edges, x] of [
    ["dead", 0],
    ["wrap", 29],
  ]) {
    const { editor } = editorOf({ edges });
    editor.select(rect(0, 5, 3, 3));
    editor.selectionEdits.nudge(-1, 0);
    assert.deepEqual(editor.selection, rect(x, 5, 3, 3));
  }
});

test("four turns bring a selection and a pattern back to where they were", () => {
  const random = seeded(2);
  for (let trial = 0; trial < 50; trial++) {
    const { editor } = editorOf();
    const start = rect(random(8, 12), random(6, 8), random(1, 6), random(1, 6));
    editor.select(start);
    for (let turn = 0; turn < 4; turn++) editor.turn("right");
    assert.deepEqual(editor.selection, start);
  }
  const once = turned(GLIDER, "right", []);
  assert.equal(rleOf(once, "B3/S23"), "x = 3, y = 3, rule = B3/S23\no$obo$2o!\n");
  assert.deepEqual(turned(once, "left", []), GLIDER);
});

test("a floating pattern lands centred on the pointer, and goes on floating if it is refused", async () => {
  const { editor, sink } = editorOf();
  editor.float({ name: "Glider", cells: GLIDER, repeats: false });
  for (const accepts of [false, true]) {
    sink.accepts = accepts;
    drag(editor, [11, 11]);
    await settled();
    assert.deepEqual(
      painted(sink.commands.at(-1)),
      GLIDER.map(([x, y]) => [10 + x, 10 + y]),
    );
    assert.equal(editor.floating === null, accepts);
  }
});

test("a pattern that is dropped before it was placed is offered back", () => {
  const { editor, said } = editorOf();
  editor.float({ name: "Glider", cells: GLIDER, repeats: false });
  editor.reset();
  assert.deepEqual([editor.floating, said[0].text], [null, "“Glider” was not placed."]);
  said[0].action.run();
  assert.equal(editor.floating.cells, GLIDER);
});
