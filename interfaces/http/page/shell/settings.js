// What the browser remembers for all of its tabs: `token`, `theme`, `offensive` and `name`.

const stored = (name) => `nearword.${name}`;

export const settings = new Proxy(
  {},
  {
    get: (_, name) => JSON.parse(localStorage.getItem(stored(name))),
    set(_, name, value) {
      localStorage.setItem(stored(name), JSON.stringify(value));
      return true;
    },
  },
);
