// Tells hand-ins from whatever else is dropped on the page, and gathers their files for the server, which reads them.
import { say } from "../../words.js";

/** @import { Item } from "../../input/unpack.js" */

const [MAX_FILE_BYTES, MAX_DROP_BYTES] = [10 * 2 ** 20, 64 * 2 ** 20];
/** An exported page's script has the marker too, but in quotes. */
const MARKER = /\[Lifeboard[\s>]*hand\W?[\s>]*in[\s>]*\d+\](?!["'`])/;
const [EMAIL, OFFICE] = [/\.(eml|mbox|msg)$/i, /\.(xlsx|docx|ods|odt)$/i];
const TEXT = /(^|\/)[^./]*$|\.(te?xt|html?|csv|tsv|json|md|rtf|xml)$/i;
/** These are large, and can hold no hand-in, so only their names are sent. */
const MEDIA = /\.(jpe?g|png|gif|heic|webp|pdf|mp4|mov)$/i;

/**
 * The library that unzips is loaded only when it is needed.
 * @param {File[]} files
 * @param {FileSystemEntry[]} folders
 * @returns {Promise<Item[]>}
 */
async function itemsIn(files, folders = []) {
  if (folders.length || files.some(({ name }) => /\.zip$/i.test(name)))
    return (await import("../../input/unpack.js")).itemsIn(files, folders);
  return files.map((file) => ({ path: file.name, size: file.size, read: async () => file }));
}

/** @param {string} text */
export const hasMarker = (text) =>
  text.length <= MAX_FILE_BYTES &&
  MARKER.test(text.replace(/<\/?[a-z][^<>[]{0,2000}>|\0/gi, "").replace(/&(nbsp|gt);/g, " "));

/**
 * Whether any of these holds a hand-in. An email may have it encoded, and is of no other use here.
 * @param {File[]} files
 * @param {FileSystemEntry[]} folders
 * @returns {Promise<boolean>}
 */
export async function holdHandIns(files, folders = [], looksInDocuments = true) {
  for (const { path, size, read } of await itemsIn(files, folders).catch(() => [])) {
    const isDocument = looksInDocuments && OFFICE.test(path);
    if (EMAIL.test(path)) return true;
    const blob = size <= MAX_FILE_BYTES && (isDocument || TEXT.test(path)) && (await read().catch(() => null));
    if (!blob) continue;
    if (
      isDocument
        ? await holdHandIns([new File([blob], ".zip")], [], false)
        : await blob.text().then(hasMarker, () => false)
    )
      return true;
  }
  return false;
}

/**
 * @param {File[]} files
 * @param {FileSystemEntry[]} folders
 */
export async function formOf(files, folders) {
  const form = new FormData();
  let bytes = 0;
  for (const item of await itemsIn(files, folders)) {
    const [path, isMedia] = [item.path || say("Pasted text"), MEDIA.test(item.path)];
    const problem = isMedia ? "" : problemWith(item);
    bytes += isMedia || problem ? 0 : item.size;
    if (bytes > MAX_DROP_BYTES) throw new Error(say("That is past the limit of 64 MB at a time."));
    // The bytes are read now, so that one file which cannot be read does not fail the whole request.
    const reading = async () => new Blob(isMedia ? [] : [await (await item.read()).arrayBuffer()]);
    const blob = problem ? null : await reading().catch(() => null);
    if (blob) form.append("files", blob, path);
    else form.append("unread", new Blob([problem || say("This file is damaged, or could not be read.")]), path);
  }
  return form;
}

/** @param {Item} item */
function problemWith({ problem, isEncrypted, isUnread, size }) {
  if (isUnread) return say("This browser could not read this file. Try adding it again.");
  if (isEncrypted) return say("This file is encrypted. Ask for it without a password.");
  return problem ?? (size > MAX_FILE_BYTES ? say("This file is past the limit of 10 MB.") : "");
}
