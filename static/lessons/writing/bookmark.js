// Remembers, for this tab, the lesson that is being edited and anything unsaved, so that a reload comes back to it.

/**
 * @typedef {object} Bookmark
 * @property {string} room
 * @property {string} id
 * @property {number} at
 * @property {{revision: number, lesson: import("../../net/protocol.js").Lesson} | null} unsaved
 */

const KEY = "lifeboard.editing";

/** @param {Bookmark | null} bookmark */
export function putBookmark(bookmark) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(bookmark));
  } catch {}
}

/** @type {(room: string) => Bookmark | null} */
export function bookmarkIn(room) {
  try {
    const bookmark = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    return bookmark?.room === room ? bookmark : null;
  } catch {
    return null;
  }
}
