// Starting a lesson in this room.
import { roomRequest } from "../net/api.js";
import { messageOf } from "../shell/dom.js";

/**
 * @param {import("../app.js").App} app
 * @param {{lesson: string, step?: number, own_pace?: boolean, as_student?: boolean, resumes?: boolean}} start
 */
export async function startLesson(app, start) {
  await roomRequest(app, "lesson/start", start).catch((error) => app.messages.warn(messageOf(error)));
}
