// HTTP requests. Each rejects with an Error whose message can be shown to the user.

const UNREACHABLE = "The server cannot be reached.";

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => Promise.reject(new Error(UNREACHABLE)));
  if (!response.ok) throw errorFrom(await response.text(), response.status);
  return response;
}

/**
 * GET one of the room's routes, or POST to it if there is a body.
 * @param {import("../app.js").App} app
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function roomRequest({ settings }, path, body) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  return (await request(`/api/rooms/${settings.room}/${path}`, options)).json();
}

/**
 * @param {string} path
 * @param {Blob} body
 * @param {(fraction: number) => void} onProgress Needs XMLHttpRequest: fetch reports no upload progress.
 * @returns {Promise<any>} The JSON of the answer.
 */
export function upload(path, body, onProgress) {
  return new Promise((resolve, reject) => {
    const post = new XMLHttpRequest();
    post.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    post.onload = () =>
      post.status === 200 ? resolve(JSON.parse(post.responseText)) : reject(errorFrom(post.responseText, post.status));
    post.onerror = () =>
      reject(new Error("That could not be sent. Check that it is a file, and that the server is running."));
    post.open("POST", path);
    post.send(body);
  });
}

/**
 * @param {string} body
 * @param {number} status
 */
function errorFrom(body, status) {
  try {
    return new Error(JSON.parse(body).error);
  } catch {
    return new Error(`The server refused that, with status ${status}.`);
  }
}
