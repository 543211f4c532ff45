// JSON in the browser's storage, which may be switched off or full.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** The value under a key, or null if there is none that can be read. @type {(key: string, area?: Area) => any} */
export function stored(key, area = "localStorage") {
  try {
    return JSON.parse(globalThis[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Store a value, or remove it if it is null. Returns whether that worked. @type {(key: string, value: unknown, area?: Area) => boolean} */
export function store(key, value, area = "localStorage") {
  try {
    if (value === null) globalThis[area].removeItem(key);
    else globalThis[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** The keys in localStorage that start with a prefix. @param {string} prefix */
export function storedKeys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
