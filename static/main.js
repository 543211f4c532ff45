import { App } from "./app.js";
import { listenForResting } from "./class/projector.js";
import { listenForKeys } from "./input/keyboard.js";
import { listenForPatterns } from "./input/open-pattern.js";
import { listenForPointers } from "./input/pointers.js";
import { element } from "./shell/dom.js";
import { Chrome } from "./shell/shell.js";

const app = new App(JSON.parse(element("settings").textContent ?? ""), () => chrome.render());
const chrome = new Chrome(app);
chrome.render();
listenForPointers(app);
listenForKeys(app);
listenForPatterns(app);
listenForResting(app);
