// The HTTP API. Addresses are relative, so the page works under a proxy's prefix too.

export class Refusal extends Error {
  constructor(status, { detail, suggestions = [] }) {
    super(detail);
    Object.assign(this, { status, suggestions });
  }
}

export const setToken = (token) => sessionStorage.setItem("token", token);

/** The raw response. An array among the parameters repeats its name. */
export async function request(name, parameters = {}, options = {}) {
  const query = new URLSearchParams(
    Object.entries(parameters).flatMap(([key, value]) => [value].flat().map((one) => [key, one])),
  );
  const token = sessionStorage.getItem("token");
  const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`api/${name}?${query}`, { ...options, headers }).catch((error) => {
    throw options.signal?.aborted
      ? error
      : new Refusal(0, { detail: "The server can't be reached." });
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Refusal(response.status, problem);
}

export const get = async (name, parameters, signal) =>
  (await request(name, parameters, { signal })).json();

export async function post(name, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return (
    await request(name, {}, { method: "POST", headers, body: JSON.stringify(body), signal })
  ).json();
}

/** Wrap `work(signal, ...)` so that a new call cancels the last: no late answer overwrites a newer. */
export function latest(work) {
  let current;
  return async (...given) => {
    current?.abort();
    const { signal } = (current = new AbortController());
    try {
      await work(signal, ...given);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  };
}

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
