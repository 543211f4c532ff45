// Copying text to the system clipboard.

/**
 * Copy text, which may still be on its way from the server. Resolves to whether the browser allowed it.
 * @param {string | Promise<string>} text
 */
export async function copy(text) {
  if (typeof text === "string" && copyByCommand(text)) return true;
  try {
    // Safari copies only during the click itself, so it is handed the promise.
    const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return copyByCommand(await text);
  }
}

/**
 * Copy by the old command, since a page at a plain http address has no navigator.clipboard.
 * Safari copies only while something is selected.
 * @param {string} text
 */
function copyByCommand(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
  (document.querySelector("dialog[open]") ?? document.body).append(field); // A modal makes the rest inert.
  field.select();
  field.setSelectionRange(0, text.length);
  const allowed = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return allowed;
}
