// The script of an exported web page. `npm run vendor` bundles it, with all that it imports.

import "../appearance.js";
import { ignoreComposingKeys } from "../input/composing.js";
import { element } from "../shell/dom.js";
import { gunzipSync, strFromU8, strToU8 } from "../vendor/fflate/esm/browser.js";
import { Gallery } from "./gallery.js";
import { Homework } from "./homework.js";
import { Page } from "./page.js";

/** @type {import("../net/protocol.js").PageContents} */
const contents = JSON.parse(strFromU8(gunzipSync(strToU8(atob(element("contents").textContent ?? ""), true))));
element("styles").textContent = contents.styles ?? "";
dispatchEvent(new CustomEvent("preferenceschange", { detail: contents.appearance }));
element("no-script").hidden = true;
document.querySelector("main")?.removeAttribute("hidden");

ignoreComposingKeys();
const page = new Page(contents);
if (contents.kind === "lesson") page.update({ activity: new Homework(page) });
else if (contents.kind === "gallery") page.update({ activity: new Gallery(page), showsGallery: true });
else page.open(0);
