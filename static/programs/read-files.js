// Reads the programs among some files, and inside any that are zips.
import { textOf } from "../drawers/files.js";
import { unzipSync } from "../vendor/fflate/esm/browser.js";

/** @typedef {{name: string, text: string, problem?: string}} ProgramFile One with a problem cannot be run. */

export const MAX_FILES = 500;
const MAX_ENTRIES = 5000;
const MAX_PROGRAM_BYTES = 200_000;
const MAX_ZIP_BYTES = 100 * 2 ** 20;
const TOO_LARGE = "This file is past the limit of 200 KB.";
/** macOS puts a hidden twin of each file into its zips. */
const HIDDEN = /(^|\/)(\.|__MACOSX\/|__pycache__\/)|\/$/;

/** @param {string} name */
const isPython = (name) => /\.py$/i.test(name);

/**
 * The files in these folders and their subfolders, each named by its path.
 * @param {FileSystemEntry[]} entries
 * @returns {Promise<File[]>}
 */
export async function filesIn(entries) {
  const waiting = [...entries];
  const files = [];
  for (const entry of waiting) {
    if (waiting.length > MAX_ENTRIES) throw new Error("That is past the limit of 5,000 files and folders.");
    if (HIDDEN.test(`${entry.name}${entry.isFile ? "" : "/-"}`)) continue;
    if (entry.isFile) {
      const file = await new Promise((...settle) => /** @type {FileSystemFileEntry} */ (entry).file(...settle));
      files.push(new File([file], entry.fullPath.slice(1)));
    } else {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** A folder is listed in parts, of which the last is empty. @type {() => Promise<FileSystemEntry[]>} */
      const nextPart = () => new Promise((...settle) => reader.readEntries(...settle));
      for (let part = await nextPart(); part.length; part = await nextPart()) waiting.push(...part);
    }
  }
  return files;
}

/**
 * @param {File[]} files
 * @returns {Promise<{programs: ProgramFile[], leftOut: string[]}>} `leftOut` names the other files.
 */
export async function readPrograms(files) {
  /** @type {{name: string, data?: Blob, problem?: string}[]} */
  const found = [];
  /** @type {string[]} */
  const leftOut = [];
  /** @param {{name: string, originalSize: number}} entry */
  const filter = ({ name, originalSize }) => {
    if (HIDDEN.test(name)) return false;
    if (!isPython(name)) leftOut.push(name);
    else found.push(originalSize > MAX_PROGRAM_BYTES ? { name, problem: TOO_LARGE } : { name });
    return isPython(name) && originalSize <= MAX_PROGRAM_BYTES && found.length <= MAX_FILES;
  };
  for (const file of files) {
    const { name, size } = file;
    if (isPython(name)) found.push(size > MAX_PROGRAM_BYTES ? { name, problem: TOO_LARGE } : { name, data: file });
    else if (!/\.zip$/i.test(name)) leftOut.push(name);
    else if (size > MAX_ZIP_BYTES) found.push({ name, problem: "This zip is past the limit of 100 MB." });
    else {
      const first = found.length;
      try {
        const unzipped = unzipSync(new Uint8Array(await file.arrayBuffer()), { filter });
        for (const entry of found.slice(first)) entry.data = new Blob([unzipped[entry.name]?.slice() ?? ""]);
      } catch {
        found.splice(first, found.length, { name, problem: "This zip is damaged, or has a password." });
      }
    }
  }
  if (found.length > MAX_FILES)
    throw new Error(`That is ${found.length} programs. The limit is ${MAX_FILES} at a time.`);
  const programs = found.map(({ name, data, problem }) =>
    problem || !data
      ? { name, text: "", problem }
      : textOf(data).then(
          (text) => ({ name, text }),
          () => ({ name, text: "", problem: "This file could not be read." }),
        ),
  );
  return { programs: await Promise.all(programs), leftOut };
}
