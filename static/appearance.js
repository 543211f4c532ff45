// Puts the theme, and light or dark, on the root element, where the stylesheets look for them.
// Every page runs this as a classic script before its first paint, so none flashes in the wrong colours.
{
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const chosen = { theme: "", scheme: "system" };
  let isPrinting = false;
  const apply = () => {
    const { theme, scheme } = isPrinting ? { theme: "ink", scheme: "light" } : chosen;
    const isDark = scheme === "dark" || (scheme !== "light" && systemIsDark.matches);
    const { dataset } = document.documentElement;
    const wanted = { theme: typeof theme === "string" ? theme : "", scheme: isDark ? "dark" : "light" };
    if (dataset.theme === wanted.theme && dataset.scheme === wanted.scheme) return;
    Object.assign(dataset, wanted);
    dispatchEvent(new Event("appearancechange"));
  };
  try {
    Object.assign(chosen, JSON.parse(localStorage.getItem("lifeboard.preferences") ?? "{}"));
  } catch {}
  addEventListener("preferenceschange", (event) => {
    Object.assign(chosen, /** @type {CustomEvent} */ (event).detail);
    apply();
  });
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      isPrinting = type === "beforeprint";
      apply();
    });
  }
  systemIsDark.addEventListener("change", apply);
  apply();
}
