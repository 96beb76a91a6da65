// Who is using the page, what the server lets them do, and whether this tab is editing.

import { get } from "./api.js";
import { settings } from "./settings.js";

const changes = new EventTarget();

export const session = {
  /** What the server says of itself and of the user. Null until it has let them in. */
  server: null,
  get isEditor() {
    return this.server?.role === "editor";
  },
  get isRequester() {
    return this.server?.role === "requester";
  },
  get mayChange() {
    return this.isEditor || this.isRequester;
  },
  get editing() {
    return this.mayChange && sessionStorage.getItem("editing") === "true";
  },
};

export const onSessionChange = (listener) => changes.addEventListener("change", listener);

export const sessionChanged = () => changes.dispatchEvent(new Event("change"));

export function setEditing(editing) {
  sessionStorage.setItem("editing", editing);
  sessionChanged();
}

export function setServer(server) {
  if (JSON.stringify(server) === JSON.stringify(session.server)) return;
  session.server = server;
  sessionChanged();
}

export const askServer = async (signal) => setServer(await get("server", {}, signal));

/** Keep a token, or the address that holds one, as it was pasted. No token has other signs. */
export function setToken(pasted) {
  const inAddress = pasted.match(/#token=([^&\s]+)/)?.[1];
  const token = inAddress ? new URLSearchParams(`token=${inAddress}`).get("token") : pasted;
  settings.token = token.replace(/[^!-~]/g, "");
}

/** Move the token from the address to the settings, so that no copied link gives it away. */
export function takeToken() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  if (!parameters.has("token")) return false;
  setToken(parameters.get("token"));
  parameters.delete("token");
  history.replaceState(history.state, "", `#${parameters}`);
  return true;
}
