// Hands a file to the user, as a download or through the system's share sheet, and reads one of theirs.
import { say } from "../words.js";

/** @param {Response} response */
export async function fileOf(response) {
  const names = response.headers.get("Content-Disposition") ?? "";
  const [, name] = names.match(/filename\*=UTF-8''([^;]+)/) ?? names.match(/filename="?([^";]+)/) ?? [];
  const blob = await response.blob();
  return new File([blob], decodeURIComponent(name), { type: blob.type });
}

/** @param {File} file */
export function save(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** What the server has to say about a picture that it made, or "". @param {Response} response */
export const noteOf = (response) => decodeURIComponent(response.headers.get("Lifeboard-Note") ?? "");

/** @param {Promise<Response>} response */
export const download = async (response) => save(await fileOf(await response));

/** Whether the system's share sheet takes files. A page on plain http has no share sheet. */
export const canShareFiles = () =>
  navigator.canShare?.({ files: [new File(["GIF"], "board.gif", { type: "image/gif" })] }) ?? false;

/**
 * A browser opens its share sheet only just after a tap. If the file came too late for that, ask for another tap.
 * If the sheet fails even then, the file is downloaded.
 * @param {import("../shell/messages.js").Messages} messages
 * @param {File} file
 */
export function share(messages, file, isSecondTap = false) {
  navigator.share({ files: [file] }).catch(({ name }) => {
    const isCancelledOrOpen = name === "AbortError" || name === "InvalidStateError";
    if (name === "NotAllowedError" && !isSecondTap)
      messages.offer(say("Your picture is ready."), { label: say("Send it"), run: () => share(messages, file, true) });
    else if (!isCancelledOrOpen) save(file);
  });
}

/** @type {(file: Blob, how: "readAsText" | "readAsDataURL") => Promise<string>} */
export const read = (file, how) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader[how](file);
  });

/** Unlike `file.text()`, this reads the UTF-16 that PowerShell's > writes. @param {Blob} file */
export const textOf = (file) => read(file, "readAsText");
