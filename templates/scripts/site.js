// What every page runs: the loader, and the small helpers that the other scripts share.
// These are classic scripts, because a page that was opened from a file may load no module.
"use strict";

const tracemark = (() => {
  const root = new URL("..", document.currentScript.src);
  const loading = new Map();
  const provided = new Map();

  /** Runs a script of this site once. Resolves to what it provides, if anything. */
  function load(path) {
    if (!loading.has(path)) {
      loading.set(path, new Promise((resolve, reject) => {
        const script = Object.assign(document.createElement("script"), { src: new URL(path, root), charset: "utf-8" });
        script.onload = () => resolve(provided.get(path));
        script.onerror = () => reject(new Error(`This copy of the site lacks ${path}.`));
        document.head.append(script);
      }));
    }
    return loading.get(path);
  }

  /** Makes an element. Children that are strings become text, so nothing scanned can be markup. */
  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    for (const child of children.flat(Infinity)) if (child) made.append(child);
    return made;
  }

  /** ref is how people name an item anywhere, and name is how reports print it. */
  const ref = (item) => (item.repo ? `${item.repo}:${item.id}` : item.id);
  const name = (item) => (item.shared ? ref(item) : item.id);
  const href = (item) => new URL(item.url, root).href;
  const link = (item) => element("a", { href: href(item) }, name(item).split("::").map((part, at) => [at > 0 && ["::", element("wbr", {})], part]));
  const titled = (item) => [link(item), item.title && ` ${item.title}`];
  const badge = (state, text = state) => element("b", { class: state }, text);
  const verdict = (item) => item.verdict && [" ", badge(item.verdict, item.verdict + (item.typed ? " (typed)" : ""))];
  const badges = (item) => [badge(item.state), item.also?.map((state) => [" ", badge(state)]), verdict(item)];
  const number = (n) => n.toLocaleString("en");

  /** Keeps a page's state in its address. A sandboxed frame refuses, and the page then works without. */
  function remember(parameters) {
    const query = parameters.toString();
    try {
      history.replaceState(null, "", query ? `?${query}` : location.pathname);
    } catch (error) {
      if (error.name !== "SecurityError") throw error;
    }
  }

  return { load, provide: (path, value) => provided.set(path, value), element, ref, name, href, link, titled, badge, badges, number, remember };
})();

tracemark.load("assets/copy.js");
tracemark.load("assets/print.js");
tracemark.load("assets/search.js").then(() => {
  if (document.querySelector("#builder")) tracemark.load("assets/builder.js");
});
if (document.querySelector("form.filter")) tracemark.load("assets/matrix.js");
