// Copies the page's libraries from node_modules to static/vendor, with their licences: npm run vendor
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const VENDOR = "static/vendor";
// For each library, its files, and the module that has the types of each one that the page imports.
const LIBRARIES = {
  fflate: { "esm/browser.js": "fflate" },
  "lit-html": {
    "lit-html.js": "lit-html",
    "directive.js": null,
    "directive-helpers.js": null,
    "directives/live.js": "lit-html/directives/live.js",
    "directives/repeat.js": "lit-html/directives/repeat.js",
  },
  "lucide-static": {},
  uplot: { "dist/uPlot.esm.js": "uplot", "dist/uPlot.min.css": null },
  "socket.io-client": { "dist/socket.io.esm.min.js": "socket.io-client" },
};
const ICONS = `chart-line check circle-question-mark copy dices download eraser flip-horizontal-2 flip-vertical-2
  folder-open hand info layout-grid link loader-circle locate-fixed minus pause pencil play plus redo-2 rotate-ccw
  rotate-ccw-square rotate-cw-square scan scissors search shapes slash sliders-horizontal square square-dashed stamp
  step-back step-forward text-cursor-input trash triangle-alert undo-2 x crosshair ellipsis grid-2x2 presentation
  qr-code list user user-x users wifi chevron-left chevron-right circle-check code file-check graduation-cap
  eye lightbulb map tags trophy palette sun moon monitor share type tag move-up-right pencil-ruler
  arrow-left arrow-right
  fast-forward message-square-text book-open printer chevron-up chevron-down arrow-up arrow-down grip-vertical
  message-circle-question-mark table-2 eye-off key-round image file-text refresh-cw log-out merge`;

rmSync(VENDOR, { recursive: true, force: true });
for (const [library, files] of Object.entries(LIBRARIES)) {
  for (const [file, types] of Object.entries({ LICENSE: null, ...files })) {
    const target = `${VENDOR}/${library}/${file}`;
    mkdirSync(dirname(target), { recursive: true });
    copyFileSync(`node_modules/${library}/${file}`, target);
    if (types)
      writeFileSync(
        target.replace(/js$/, "d.ts"),
        `export ${types === "uplot" ? "{ default }" : "*"} from "${types}";\n`,
      );
  }
}

const symbols = ICONS.split(/\s+/).map((name) => {
  const shapes = readFileSync(`node_modules/lucide-static/icons/${name}.svg`, "utf8").match(
    /<svg[^>]*>(.*)<\/svg>/s,
  )[1];
  return `<symbol id="icon-${name}" viewBox="0 0 24 24">${shapes.replace(/\s*\n\s*/g, "")}</symbol>\n`;
});
writeFileSync(
  `${VENDOR}/lucide-static/icons.svg`,
  `<svg xmlns="http://www.w3.org/2000/svg">\n${symbols.join("")}</svg>\n`,
);
