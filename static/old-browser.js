// Tells someone whose browser is too old, where the page would otherwise just not work.
// This is a classic script with no recent syntax, so that those browsers can run it.
addEventListener("DOMContentLoaded", () => {
  const isRecent = "at" in Array.prototype && "HTMLDialogElement" in window && CSS.supports("selector(:has(*))");
  const note = document.getElementById("old-browser");
  if (isRecent || !note) return;
  note.hidden = false;
  note.addEventListener("click", (event) => {
    note.hidden = event.target instanceof HTMLButtonElement;
  });
});
