// Keeping the text in the browser, so that it outlasts its tab.

const KEY = "nearword.text";

const warn = (event) => event.preventDefault();

export const storedText = () => localStorage.getItem(KEY) ?? "";

/** Returns whether it is kept. If not, the browser asks before the tab closes. */
export function storeText(text) {
  try {
    localStorage.setItem(KEY, text);
  } catch (error) {
    if (error.name !== "QuotaExceededError") throw error;
    addEventListener("beforeunload", warn);
    return false;
  }
  removeEventListener("beforeunload", warn);
  return true;
}

/** Tabs share the one text, so that none overwrites what was written in another. */
export function onTextElsewhere(listener) {
  addEventListener("storage", (event) => event.key === KEY && listener(event.newValue ?? ""));
}
