// Puts the theme, and light or dark, on the root element, where the stylesheets look for them.
// Every page runs this as a classic script before its first paint, so none flashes in the wrong colours.
{
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const chosen = { theme: "", scheme: "system" };
  const apply = () => {
    const isDark = chosen.scheme === "dark" || (chosen.scheme !== "light" && systemIsDark.matches);
    const { dataset } = document.documentElement;
    const wanted = { theme: typeof chosen.theme === "string" ? chosen.theme : "", scheme: isDark ? "dark" : "light" };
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
  systemIsDark.addEventListener("change", apply);
  apply();
}
