// Keeping work that takes time in order.

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** Wrap `work(signal, ...)` so that a new call cancels the last: no late answer wins. */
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

/** Wrap `work` so that each call starts when the one before it has ended. */
export function inTurn(work) {
  let last = Promise.resolve();
  return (...given) => {
    const start = () => work(...given);
    return (last = last.then(start, start));
  };
}
