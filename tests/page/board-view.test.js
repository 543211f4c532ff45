import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const STATIC = new URL("../../static/", import.meta.url);

/** The paths of a module and of all that it loads. Imports of types are comments, and load nothing. */
function loadedBy(path) {
  const found = new Set([new URL(path, STATIC).href]);
  for (const url of found) {
    const code = readFileSync(new URL(url), "utf8").replace(/\/\*[\s\S]*?\*\//g, "");
    for (const [, relative] of code.matchAll(/(?:from|import)\s*\(?"(\.[^"]+)"/g))
      found.add(new URL(relative, url).href);
  }
  return [...found].map((url) => url.slice(STATIC.href.length));
}

test("the board's view loads only board/, edit/, signals and words", () => {
  const loaded = loadedBy("board/board-view.js");
  assert.ok(["board/camera.js", "board/painter.js", "edit/tools.js"].every((path) => loaded.includes(path)));
  const others = loaded.filter((path) => !/^(board|edit)\//.test(path));
  assert.deepEqual(others.sort(), ["signals.js", "vendor/signals-core/signals-core.js", "words.js"]);
});
