// The stream of revisions. It is read with `fetch`, since an `EventSource` can't send a token.

import { latest, pause, request } from "./api.js";

const RETRY = 1500; // Milliseconds.

async function* events(signal) {
  const response = await request("events", {}, { signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done;) {
    const blocks = (rest + chunk.value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const [, name, data] = block.match(/\nevent: (\w+)\ndata: (.*)/s) ?? [];
      if (name) yield [name, JSON.parse(data)];
    }
  }
}

/** Call `on.ready` for each new connection, `on.revision` for each revision, and `on.lost`. */
export function follow(on) {
  // A browser allows six connections to a server, so a hidden tab gives its own up.
  const listen = latest(async (signal) => {
    while (!document.hidden) {
      try {
        for await (const [name, data] of events(signal)) on[name](data);
      } catch (error) {
        // A new token has to be asked for. For all else, the cure is to connect again.
        if (error.status === 401) location.reload();
      }
      signal.throwIfAborted();
      on.lost();
      await pause(RETRY);
    }
  });
  document.addEventListener("visibilitychange", listen);
  listen();
}
