import { App } from "./app.js";
import { listenForIdle } from "./class/projector.js";
import { ignoreComposingKeys } from "./input/composing.js";
import { listenForDoubleClicks } from "./input/double-click.js";
import { listenForFloating } from "./input/floating.js";
import { listenForFocus } from "./input/focus.js";
import { listenForKeys } from "./input/keyboard.js";
import { listenForPatterns } from "./input/open-pattern.js";
import { element } from "./shell/dom.js";
import { listenForFolding } from "./shell/menu.js";
import { showShell } from "./shell/shell.js";

const settings = JSON.parse(element("settings").textContent ?? "");

function start() {
  ignoreComposingKeys();
  const app = new App(settings);
  showShell(app);
  listenForDoubleClicks();
  listenForFloating(app);
  listenForFolding(app);
  listenForKeys(app);
  listenForFocus();
  listenForPatterns(app);
  listenForIdle(app);
}

// A host's page waits for the host's parts, so that no button is shown before it works.
if (settings.rights.includes("host")) import("./lessons/teaching.js").then(start, start);
else start();
