// The screens that stand in for one that can't be shown.

import { tags } from "../parts/dom.js";
import { askServer, setToken } from "./session.js";
import { settings } from "./settings.js";

const { button, div, form, h1, input, p, section } = tags;

/** A form that takes a token, and tries it on the server. */
export function tokenForm() {
  const field = input({ type: "password", "aria-label": "Token", required: true });
  const fault = p({ class: "fault", role: "alert" });
  async function submit() {
    const before = settings.token;
    fault.textContent = "";
    setToken(field.value);
    try {
      await askServer();
    } catch (error) {
      settings.token = before;
      fault.textContent = error.status === 401 ? "That token isn't right." : error.message;
      field.select();
      return;
    }
    field.closest("dialog")?.close();
  }
  const controls = div({ class: "row" }, field, button({ class: "primary" }, "Sign in"));
  return form({ class: "stack", submit }, controls, fault);
}

function signInScreen() {
  const node = section(
    { class: "notice" },
    h1("Sign in to this dictionary"),
    p("Paste the token or the link that its keeper gave you."),
    tokenForm(),
  );
  return { node, status: 401, enter: () => node.querySelector("input").focus() };
}

export function failureScreen({ status, message }, retry) {
  if (status === 401) return signInScreen();
  const again = button({ class: "primary", click: () => retry() }, "Try again");
  return { node: section({ class: "notice" }, h1("This didn't load"), p(message), again), status };
}
