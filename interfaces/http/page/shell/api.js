// The HTTP API. Addresses are relative, so the page works under a proxy's prefix too.

import { quoted, sentence } from "../parts/wording.js";
import { settings } from "./settings.js";

const UNREACHABLE = "The dictionary can't be reached.";

/** The server's answer to what it can't do, with that answer's fields. No answer has status 0. */
export class Refusal extends Error {
  constructor(status, { detail, ...fields }) {
    // Advice such as "use `merge`" names a command, and our button has the same name.
    super(detail.replace(/`([a-z]+)`/g, (_, command) => quoted(sentence(command))));
    Object.assign(this, fields, { status });
  }
}

/** An array repeats its name, and a parameter with no value is left out. */
export function queryString(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, values]) =>
    [values].flat().map((value) => [name, value]),
  );
  return new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== "")).toString();
}

/** The response, unread. */
export async function request(name, parameters = {}, { signal, body, type } = {}) {
  const headers = new Headers();
  if (settings.token) headers.set("Authorization", `Bearer ${settings.token}`);
  if (type) headers.set("Content-Type", type);
  const options = { method: body ? "POST" : "GET", headers, body, signal };
  const response = await fetch(`api/${name}?${queryString(parameters)}`, options).catch(() => {
    throw new Refusal(0, { detail: UNREACHABLE });
  });
  if (response.ok) return response;
  // What isn't JSON comes from a proxy in front of the server.
  const detail = response.status === 413 ? "That is too large to send." : UNREACHABLE;
  throw new Refusal(response.status, await response.json().catch(() => ({ detail })));
}

async function answer(name, parameters, options) {
  const response = await request(name, parameters, options);
  return response.json().catch(() => {
    throw new Refusal(0, { detail: UNREACHABLE });
  });
}

export const get = (name, parameters, signal) => answer(name, parameters, { signal });

export const post = (name, body, signal) =>
  answer(name, {}, { signal, body: JSON.stringify(body), type: "application/json" });

export const upload = (name, parameters, file, signal) =>
  answer(name, parameters, { signal, body: file, type: "application/octet-stream" });

/** A `catch` handler that turns refusals with some statuses into a value. */
export const instead = (statuses, value) => (error) => {
  if (!statuses.includes(error.status)) throw error;
  return value;
};
