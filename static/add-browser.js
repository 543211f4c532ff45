// The page that shows a browser's code. It reloads once the code has been typed elsewhere, or has run out.

const POLL_MS = 1000;
const shown = document.getElementById("add-code")?.dataset.code;

async function check() {
  const response = await fetch("/api/browsers/waiting").catch(() => null);
  if (response?.ok && (await response.json()) !== shown) location.reload();
  else setTimeout(check, POLL_MS);
}

check();
