// Opens patterns, lessons and rules from the library, the file chooser, a drop or a paste. The server parses them all.

import { isBackup, restoreBackup } from "../drawers/backups.js";
import { highestState, sizeOf } from "../edit/clip.js";
import { hasMarker, holdHandIns } from "../lessons/results/hand-in-files.js";
import { messageOf, NeedsConsentError, RefusedError } from "../net/api.js";
import { element, isTyping, withTarget } from "../shell/dom.js";
import { isBottomSheet } from "../shell/layout.js";
import { inTurn, say } from "../words.js";
import { afterPlacing } from "./floating.js";
import { addRuleFile, isRuleFile, switchRule } from "./rule-files.js";

/** @import { App } from "../app.js" */
/** @import { Clip, LibraryEntry, Opened } from "../net/protocol.js" */

const OFFER_MS = 30000;
const SNIFFED_BYTES = 65536;

/**
 * Tries again to open the last pattern that was refused, which may have lacked a rule file. If it is refused again, this
 * calls `otherwise`.
 * @type {((otherwise: () => unknown) => unknown) | null}
 */
let retryRefused = null;

/** @param {App} app */
export function listenForPatterns(app) {
  /** @type {(id: string, take: (files: File[]) => unknown) => void} */
  const onChosen = (id, take) =>
    element(id).addEventListener(
      "change",
      withTarget((input) => {
        if (input.files?.length) take([...input.files]);
        input.value = ""; // This lets the same file be chosen again.
      }),
    );
  /** @type {(files: File[], folders?: FileSystemEntry[]) => unknown} */
  const markPrograms = (files, folders = []) => app.learn.withPrograms((dialog) => dialog.markFiles(files, folders));
  /** @type {(files: File[], folders?: FileSystemEntry[]) => unknown} */
  const addHandIns = (files, folders) =>
    app.hasRight("host")
      ? app.results?.handIns.add(files, folders)
      : app.messages.warn(say("That is a hand-in. Send it to your teacher."));
  onChosen("open-file", async (files) => ((await holdHandIns(files)) ? addHandIns(files) : openAnyFiles(app, files)));
  onChosen("programs", markPrograms);
  onChosen("hand-in-files", addHandIns);
  addEventListener("paste", async (event) => {
    if (isTyping(event.target) || !mayDrop()) return;
    event.preventDefault();
    const [file, text] = [fileIn(event.clipboardData), event.clipboardData?.getData("text/plain") ?? ""];
    if (!file) return;
    const files = file.name ? [...(event.clipboardData?.files ?? [])] : [file];
    if (isForHandIns(app, files) || (file.name ? await holdHandIns(files) : hasMarker(text))) addHandIns(files);
    else if (app.may("edit")) openAnyFiles(app, [file], file.name ? openFile : floatFile);
  });

  // A host cannot edit the board during a prediction, but can still open a lesson.
  const mayDrop = () => app.may("edit") || app.may("host");
  let entered = 0;
  /** @param {number} depth */
  const hover = (depth) => {
    entered = depth;
    element("drop").hidden = depth <= 0 || !mayDrop() || app.state.dialog !== null;
  };
  addEventListener("dragenter", () => hover(entered + 1));
  addEventListener("dragleave", () => hover(entered - 1));
  addEventListener("dragstart", (event) => event.preventDefault());
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    hover(0);
    if (event.defaultPrevented) return; // The program editor or the form for pasted output has taken the file.
    event.preventDefault();
    const entries = [...(event.dataTransfer?.items ?? [])].map((item) => item.webkitGetAsEntry());
    const folders = entries.flatMap((entry) => (entry?.isDirectory ? [entry] : []));
    const files = [...(event.dataTransfer?.files ?? [])].filter(({ name }) =>
      folders.every((one) => one.name !== name),
    );
    const file = fileIn(event.dataTransfer);
    const dropped = files.length + folders.length || !file ? files : [file];
    const mayBeHandIns = app.state.dialog !== "program" && dropped.length + folders.length;
    if (mayBeHandIns && (isForHandIns(app, dropped) || (await holdHandIns(dropped, folders))))
      return void addHandIns(dropped, folders);
    const isForMarking = app.state.dialog === "program" || folders.length || (await holdPrograms(files));
    if (isForMarking && files.length + folders.length) markPrograms(files, folders);
    else if (file && !isForMarking && mayDrop()) openAnyFiles(app, files.length > 1 ? files : [file]);
  });
}

/** The Hand-ins dialog takes everything but the lessons that its hand-ins may be waiting for. @type {(app: App, files: File[]) => boolean} */
const isForHandIns = (app, files) =>
  app.state.dialog === "hand-ins" && !files.some((file) => isBackup(file) || /\.toml$/i.test(file.name));

/** @param {File[]} files */
async function holdPrograms(files) {
  const candidates = files.filter(({ name }) => /\.(py|ipynb|zip)$/i.test(name));
  if (candidates.length !== 1 || !/\.zip$/i.test(candidates[0].name)) return candidates.length > 0;
  const { isGollysZip } = await import("../programs/read-files.js");
  return !(await isGollysZip(candidates[0]));
}

/**
 * @param {App} app
 * @param {Pick<LibraryEntry, "id" | "name">} entry
 * @param {string} [query]
 * @returns {Promise<void>}
 */
export function openEntry(app, entry, query = "") {
  const open = async () => reportKeptBoard(app, await app.api.request(`open/${entry.id}${query}`, {}));
  return withProgress(app, entry.name, open, () => openEntry(app, entry, "?anyway"));
}

/**
 * @param {App} app
 * @param {import("../net/protocol.js").Soup} soup
 * @param {() => void} onOpened
 * @returns {Promise<void>}
 */
export function openSoup(app, soup, onOpened, query = "") {
  const open = async () => {
    reportKeptBoard(app, await app.api.request(`experiment/open${query}`, soup));
    onOpened();
  };
  return withProgress(app, say("the soup"), open, () => openSoup(app, soup, onOpened, "?anyway"));
}

/**
 * Open a copy of another of this browser's boards in this room.
 * @param {App} app
 * @param {string} code
 * @param {string} title
 * @returns {Promise<void>}
 */
export function openSavedBoard(app, code, title, query = "") {
  const open = async () => {
    await app.api.request(`open-saved/${code}${query}`, {});
    const run = () => location.assign(`/r/${code}`);
    app.messages.offer(
      say("The class now sees a copy of “{title}”.", { title }),
      { label: say("Go to the original"), run },
      () => !app.state.run,
    );
  };
  return withProgress(app, title, open, () => openSavedBoard(app, code, title, "?anyway"));
}

/**
 * @param {App} app
 * @param {LibraryEntry} entry
 */
export const stampEntry = (app, { id, name }) => stamp(app, id, name, () => openEntry(app, { id, name }));

/**
 * @param {App} app
 * @param {string} id What follows `clips/` in its address.
 * @param {string} name
 * @param {() => void} run Opens it as a board instead.
 */
function stamp(app, id, name, run) {
  return withProgress(app, name, async () => {
    const clip = await app.api.request(`clips/${id}`);
    if (!clip.cells) throw new Error(say("It is too large for a stamp."));
    if (!clip.cells.length) throw new Error(say("It has no live cells."));
    if (lacksStates(app, clip))
      app.messages.offer(
        say("{name} is for another rule.", { name }),
        { label: say("Open as board"), run },
        whileOnThisBoard(app),
      );
    else float(app, clip, { name, repeats: true });
  });
}

/**
 * @param {App} app
 * @param {string} code One of My boards.
 * @param {string} name
 */
export const stampSavedBoard = (app, code, name) =>
  stamp(app, `saved/${code}`, name, () => openSavedBoard(app, code, name));

/**
 * @param {App} app
 * @param {Opened} answer
 */
function reportKeptBoard(app, { kept, is_automatic }) {
  app.messages.remove("no-copy");
  if (kept)
    app.messages.confirm(
      inTurn(say("“{name}” has been kept in My boards.", { name: kept }), is_automatic && say("See Automatic copies.")),
    );
}

/**
 * If a board was not replaced because no copy of it could be kept, say so, and offer to go on. Returns whether it did.
 * @param {App} app
 * @param {unknown} error
 * @param {() => unknown} replaceAnyway
 */
export function offerToReplace(app, error, replaceAnyway) {
  if (!(error instanceof NeedsConsentError)) return false;
  const action = { label: say("Replace anyway"), run: replaceAnyway };
  const text = inTurn(say("Nothing has been replaced."), error.message);
  app.messages.showFor("no-copy", { text, warning: true, action }, OFFER_MS);
  return true;
}

/**
 * The dropped or pasted file. Plain text is wrapped in a file with no name.
 * @param {DataTransfer | null} transfer
 */
function fileIn(transfer) {
  const file = transfer?.files[0];
  const text = transfer?.getData("text/plain");
  // Cells copied from a spreadsheet come as text, with a picture of them beside it.
  return text && (!file || file.type.startsWith("image/")) ? new File([text], "") : file;
}

/**
 * Add any rule files, and then open the first of the others. A lesson is known by its extension, or its [[step]] tables.
 * @param {App} app
 * @param {File[]} files
 * @param {(app: App, file: File) => unknown} openPattern
 */
async function openAnyFiles(app, files, openPattern = openFile) {
  let [open, rule] = [/** @type {(() => unknown) | null} */ (null), ""];
  for (const file of files) {
    const start = await file
      .slice(0, SNIFFED_BYTES)
      .text()
      .catch(() => "");
    const isLesson = /\.toml$/i.test(file.name) || /^[ \t]*\[\[step\]\]/m.test(start);
    if (isBackup(file)) open ??= () => restoreBackup(app, file);
    else if (isLesson)
      open ??= () =>
        app.hasRight("host")
          ? app.lessonsDrawer?.openFile(file)
          : app.messages.warn(say("Only a host can open a lesson here."));
    else if (!isRuleFile(file.name, start)) open ??= () => openPattern(app, file);
    else {
      rule = (await addRuleFile(app, file)) ?? "";
      if (!rule) return;
    }
  }
  if (open) open();
  else if (retryRefused) retryRefused(() => switchRule(app, rule));
  else switchRule(app, rule);
}

/**
 * @param {App} app
 * @param {File} file
 * @param {string} [query]
 * @returns {Promise<void>}
 */
function openFile(app, file, query = "") {
  /** @param {(fraction: number) => void} onProgress */
  const open = async (onProgress) =>
    reportKeptBoard(app, await app.api.upload(`open?name=${encodeURIComponent(file.name)}${query}`, file, onProgress));
  return withProgress(app, file.name || say("the pasted text"), open, () => openFile(app, file, "&anyway"));
}

/**
 * @param {App} app
 * @param {File} file
 */
function floatFile(app, file) {
  return withProgress(app, say("the pasted text"), async (onProgress) => {
    const clip = await app.api.upload("clips", file, onProgress);
    const open = () => openFile(app, file);
    const [size, board] = [clip.cells && sizeOf(clip.cells), app.status?.size];
    // A pattern fits if it would do so when rotated.
    const fits =
      size && (!board || (Math.max(...size) <= Math.max(...board) && Math.min(...size) <= Math.min(...board)));
    const text = size
      ? say("That pattern is larger than this board.")
      : say("That pattern is too large to place by hand.");
    const action = { label: say("Open as board"), run: open };
    if (fits && !lacksStates(app, clip)) float(app, clip, { name: clip.name, repeats: false, open });
    else
      app.messages.offer(
        fits ? say("That pattern is for the rule {rule}.", { rule: clip.rule }) : text,
        action,
        whileOnThisBoard(app),
      );
  });
}

/** Returns a test of whether the board is still the one that is open now. @param {App} app */
function whileOnThisBoard(app) {
  const placement = app.status?.placement;
  return () => app.status?.placement === placement;
}

/** @type {(app: App, clip: Clip) => boolean} */
const lacksStates = ({ state }, { cells }) => highestState(cells ?? []) > (state.about?.states.length || 1);

/**
 * @param {App} app
 * @param {Clip} clip
 * @param {Omit<import("../edit/editor.js").Floating, "cells">} how
 */
function float(app, { cells, rule, warnings }, how) {
  if (!cells?.length) throw new Error(say("It has no live cells."));
  const isLifeForTeams = rule === "B3/S23" && app.hasTeams;
  const notes =
    rule === app.status?.rule || isLifeForTeams
      ? warnings
      : [...warnings, say("It is meant for the rule {rule}, not this board's.", { rule })];
  if (notes.length) app.messages.warn(inTurn(...notes));
  afterPlacing(app, () => app.editor.float({ cells, ...how }));
}

/**
 * @param {App} app
 * @param {string} name
 * @param {(onProgress: (fraction: number) => void) => Promise<unknown>} open
 * @param {() => unknown} [openAnyway]
 * @param {() => unknown} [ifRefused] Called in place of showing a refusal.
 */
async function withProgress(app, name, open, openAnyway = () => {}, ifRefused) {
  const { messages } = app;
  const message = { text: say("Opening {name}…", { name }), busy: true, afterMs: 150 };
  messages.remove("toast");
  retryRefused = null;
  messages.set(message, message);
  try {
    await open((progress) => messages.set(message, { ...message, progress }));
    // On a phone the drawer would hide what was opened.
    app.update({ hint: false, drawer: isBottomSheet() ? null : app.state.drawer });
  } catch (error) {
    if (offerToReplace(app, error, openAnyway)) return;
    const isRefused = error instanceof RefusedError;
    if (isRefused) retryRefused = (otherwise) => withProgress(app, name, open, openAnyway, otherwise);
    if (isRefused && ifRefused) ifRefused();
    else messages.warn(inTurn(say("Could not open {name}.", { name }), messageOf(error)));
  } finally {
    messages.remove(message);
  }
}
