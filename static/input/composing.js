// An input method, such as those for Chinese, uses keys of its own to choose characters, Enter and Escape among them.

/** Keep those keys from every listener, so that none submits a form or acts as a shortcut. */
export function ignoreComposingKeys() {
  // Safari ends a composition before it reports the key that ended it, which has the code 229.
  addEventListener(
    "keydown",
    (event) => (event.isComposing || event.keyCode === 229) && event.stopImmediatePropagation(),
    true,
  );
}
