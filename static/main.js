import { App } from "./app.js";
import { listenForIdle } from "./class/projector.js";
import { listenForDoubleClicks } from "./input/double-click.js";
import { listenForKeys } from "./input/keyboard.js";
import { listenForPatterns } from "./input/open-pattern.js";
import { listenForPointers } from "./input/pointers.js";
import { element } from "./shell/dom.js";
import { Shell } from "./shell/shell.js";

const app = new App(JSON.parse(element("settings").textContent ?? ""));
const shell = new Shell(app);
app.onChange = () => shell.update();
app.update();
listenForDoubleClicks();
listenForPointers(app);
listenForKeys(app);
listenForPatterns(app);
listenForIdle(app);
