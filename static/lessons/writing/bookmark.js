// Remembers, for this tab, the lesson that is being edited and anything unsaved, so that a reload comes back to it.
import { store, stored } from "../../storage.js";

/**
 * @typedef {object} Bookmark
 * @property {string} room
 * @property {string} id
 * @property {number} at
 * @property {{revision: number, lesson: import("../../net/protocol.js").Lesson} | null} unsaved
 */

const KEY = "lifeboard.editing";

/** @param {Bookmark | null} bookmark */
export const putBookmark = (bookmark) => store(KEY, bookmark, "sessionStorage");

/** @type {(room: string) => Bookmark | null} */
export function bookmarkIn(room) {
  const bookmark = stored(KEY, "sessionStorage");
  return bookmark?.room === room ? bookmark : null;
}
