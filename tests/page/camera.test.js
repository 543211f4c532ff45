import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera, contains } from "../../static/board/camera.js";
import { cellRect, overlap, piecesOf, rectOf } from "../../static/board/rects.js";
import { cell, rect, SCREEN, seeded, viewportOf } from "./support.js";

function randomCamera(random) {
  const camera = new Camera();
  camera.zoom = random(100, 6000) / 100;
  for (const axis of [camera.x, camera.y]) {
    axis.pixels = random(300, 2000);
    axis.cell = BigInt(random(-1000, 1000)) << BigInt(random(0, 50));
    axis.move(random(0, 99) / 100);
  }
  return camera;
}

test("a pixel is inside the box of the cell at it, however far out on the plane", () => {
  const random = seeded(1);
  for (let trial = 0; trial < 1000; trial++) {
    const [camera, x, y] = [randomCamera(random), random(0, 299), random(0, 299)];
    const { left, top, right, bottom } = camera.boxOf(cellRect(camera.cellAt(x, y)));
    const slack = 1e-6;
    assert.ok(
      left - slack <= x + 0.5 && x + 0.5 <= right + slack && top - slack <= y + 0.5 && y + 0.5 <= bottom + slack,
    );
    if (camera.zoom >= 5) assert.ok([left, top, right, bottom].every(Number.isInteger));
  }
});

test("zooming keeps the cell under the pointer in its place", () => {
  const random = seeded(2);
  for (let trial = 0; trial < 500; trial++) {
    const camera = randomCamera(random);
    camera.zoom = random(20, 60);
    const kept = cellRect(camera.cellAt(random(0, 299), random(0, 299)));
    const { left, top, right, bottom } = camera.boxOf(kept);
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    camera.zoomAt(random(10, 100), x, y);
    assert.deepEqual(cellRect(camera.cellAt(x, y)), kept);
  }
});

test("a fitted board is whole, centred, and as large as fits", () => {
  const random = seeded(3);
  for (let trial = 0; trial < 200; trial++) {
    const size = [random(20, 3000), random(20, 3000)];
    const { camera } = viewportOf({ size });
    const { left, top, right, bottom } = camera.boxOf(rect(0, 0, ...size));
    assert.ok(left >= -1 && top >= -1 && Math.abs(left + right - 800) <= 2 && Math.abs(top + bottom - 600) <= 2);
    assert.ok(Math.max((right - left) / 800, (bottom - top) / 600) > 0.8);
  }
});

test("the frames that are asked for cover the screen at every zoom, within the server's limit", () => {
  const [random, viewport] = [seeded(4), viewportOf({})];
  for (let trial = 0; trial < 500; trial++) {
    viewport.zoomBy(2 ** random(-4, 3), [random(0, 799), random(0, 599)]);
    viewport.pan(random(-500, 500), random(-500, 500));
    const { view, log2_scale } = viewport.watchCommand(1024);
    const asked = rect(view.x, view.y, ...[view.width, view.height].map((side) => BigInt(side) << BigInt(log2_scale)));
    const seen = viewport.camera.rectIn(SCREEN);
    assert.deepEqual(overlap(asked, seen), seen);
    assert.ok(Math.max(view.width, view.height) <= 1024);
  }
});

test("a board cannot be panned out of sight", () => {
  const viewport = viewportOf({ size: [30, 20] });
  viewport.pan(1e6, -1e6);
  assert.ok(overlap(viewport.camera.rectIn(SCREEN), rect(0, 0, 30, 20)));
});

test("a followed pattern stays in view, until the user pans", () => {
  const viewport = viewportOf({ bounds: ["0", "0", "3", "3"] });
  viewport.setFollowsPattern(true);
  for (let at = 0; at < 5000; at += 7) {
    viewport.status = { ...viewport.status, bounds: [at, at, 3, 3].map(String) };
    viewport.follow(false);
    assert.ok(contains(SCREEN, viewport.camera.boxOf(rectOf(viewport.status.bounds))));
  }
  viewport.pan(5000, 0);
  assert.equal(viewport.follow(false), false);
});

test("a board that is shown again gets its view back", () => {
  const viewport = viewportOf({ size: [30, 20] });
  const fitted = viewport.camera.rectIn(SCREEN);
  viewport.zoomBy(3, [100, 100]);
  const zoomed = viewport.camera.rectIn(SCREEN);
  for (const [placement, expected] of [
    [2, fitted],
    [1, zoomed],
  ]) {
    viewport.status = { ...viewport.status, placement };
    viewport.showNewBoard(null, false);
    assert.deepEqual(viewport.camera.rectIn(SCREEN), expected);
  }
  assert.notDeepEqual(zoomed, fitted);
});

test("revealing a cell pans to the nearest one on the board", () => {
  const viewport = viewportOf({ size: [300, 200] });
  viewport.zoomBy(8);
  assert.deepEqual(viewport.reveal(cell(500, -3)), cell(299, 0));
  assert.ok(contains(SCREEN, viewport.camera.boxOf(rect(299, 0, 1, 1))));
});

test("a rectangle over a torus's corner is in four pieces", () => {
  const pieces = piecesOf(rect(-2, 19, 5, 3), { edges: "wrap", size: [30, 20] }).map(({ piece }) => piece);
  assert.deepEqual(pieces, [rect(28, 19, 2, 1), rect(0, 19, 3, 1), rect(28, 0, 2, 2), rect(0, 0, 3, 2)]);
});
