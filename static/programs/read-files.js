// Reads the programs among some files, and inside any folders and zips, each with its whole path.
import { textOf } from "../drawers/files.js";
import { itemsIn } from "../input/unpack.js";
import { say } from "../words.js";
import { codeOfNotebook } from "./notebook.js";

/** @typedef {{path: string, text: string, problem?: string}} ProgramFile If it has a `problem`, it cannot be run. */

export const MAX_FILES = 500;
const MAX_PROGRAM_BYTES = 200_000;
const MAX_NOTEBOOK_BYTES = 20 * 2 ** 20;
const FOR_GOLLY = /\.(rle|mcl?|cells|life?|rule|lua)$/i;

/**
 * @param {File[]} files
 * @param {FileSystemEntry[]} folders
 * @returns {Promise<{programs: ProgramFile[], leftOut: string[], unread: string[]}>} `leftOut` are the files that are
 *   not Python, and `unread` those that the browser failed to read, which is no fault of theirs.
 */
export async function readPrograms(files, folders) {
  /** @type {[ProgramFile[], string[], string[]]} */
  const [programs, leftOut, unread] = [[], [], []];
  for (const { path, size, read, problem, isEncrypted, isUnread } of await itemsIn(files, folders)) {
    /** @param {string} problem */
    const refuse = (problem) => programs.push({ path, text: "", problem });
    const isNotebook = /\.ipynb$/i.test(path);
    if (isUnread) unread.push(path);
    else if (!/\.(py|ipynb|zip)$/i.test(path)) leftOut.push(path);
    else if (isEncrypted) refuse(say("This file is encrypted, so it was not run. Ask for it without a password."));
    else if (problem) refuse(problem);
    else if (isNotebook && size > MAX_NOTEBOOK_BYTES) refuse(say("This notebook is past the limit of 20 MB."));
    else if (!isNotebook && size > MAX_PROGRAM_BYTES) refuse(say("This file is past the limit of 200 KB."));
    else
      try {
        const contents = await textOf(await read());
        const text = isNotebook ? codeOfNotebook(contents) : contents;
        if (text.length > MAX_PROGRAM_BYTES) refuse(say("This notebook's code is past the limit of 200 KB."));
        else programs.push({ path, text });
      } catch (error) {
        if (error instanceof DOMException) unread.push(path);
        else refuse(say("This file is damaged, or packed in a way that cannot be read."));
      }
    if (programs.length > MAX_FILES)
      throw new Error(say("That is past the limit of {most} programs.", { most: MAX_FILES }));
  }
  return { programs, leftOut, unread };
}

/**
 * Whether a zip holds files for Golly, and no Python but Golly's own scripts.
 * @param {File} zip
 */
export async function isGollysZip(zip) {
  const found = await readPrograms([zip], []).catch(() => null);
  const isScript = (/** @type {ProgramFile} */ { text }) => /^[ \t]*(import|from) +(golly|glife)\b/m.test(text);
  return Boolean(found?.programs.every(isScript) && found.leftOut.some((path) => FOR_GOLLY.test(path)));
}
