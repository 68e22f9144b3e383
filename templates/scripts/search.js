// The box that searches IDs, titles and text, and offers its results. match.js finds them.
"use strict";

(() => {
  const { element, load, name, number } = tracemark;
  const batch = 30;

  let match, loading;
  /** Resolves to an index with an entry for each item, in order, and then for each other page. */
  function loadIndex() {
    loading ??= Promise.all(["data/items.js", "data/search.js", "assets/match.js"].map(load)).then((loaded) => {
      const [items, { texts, pages }] = loaded;
      match = loaded[2];
      const entryOf = (target, at) => match.entryOf(target, texts[at] ?? target.text, at < items.length);
      const index = match.indexOf(items.concat(pages).map(entryOf));
      setTimeout(prepareBetweenKeys, 0, index);
      return index;
    });
    return loading;
  }

  function prepareBetweenKeys(index) {
    if (match.prepare(index, 1000)) setTimeout(prepareBetweenKeys, 0, index);
  }

  /** Returns the text around the first word that is found in it, or else its start. */
  function snippet(text, terms) {
    const place = match.locate(text, terms);
    if (!place) return text.slice(0, 140);
    const [at, end] = place;
    const marked = element("mark", {}, text.slice(at, end));
    return [at > 30 && "…", text.slice(Math.max(at - 30, 0), at), marked, text.slice(end, end + 120)];
  }

  /**
   * Makes a search box. It offers the entries that wanted accepts, and calls pick with the one that is chosen.
   * Where isLiteral accepts the text, no entry is chosen unasked, and Enter gives the text to takeLiteral.
   */
  tracemark.finder = ({ id, label, placeholder, wanted = () => true, pick, isLiteral = () => false, takeLiteral }) => {
    const input = element("input", {
      id, type: "search", role: "combobox", placeholder, autocomplete: "off", spellcheck: "false",
      "aria-label": label, "aria-controls": `${id}-results`, "aria-expanded": "false", "aria-autocomplete": "list",
    });
    const list = element("ul", { id: `${id}-results`, role: "listbox", "aria-label": "Results" });
    const status = element("p", { role: "status" });
    const more = element("button", { type: "button", tabindex: -1, hidden: "" }, "Show more");
    const panel = element("div", { class: "found", hidden: "" }, list, element("div", {}, status, more));
    const none = -1;
    let result = { found: [] };
    let active = none;

    function setOpen(open) {
      panel.hidden = !open;
      input.setAttribute("aria-expanded", open);
      if (!open) input.removeAttribute("aria-activedescendant");
    }
    function activate(position) {
      if (position === list.children.length) showBatch();
      active = (position + list.children.length) % list.children.length;
      [...list.children].forEach((option, at) => option.setAttribute("aria-selected", at === active));
      input.setAttribute("aria-activedescendant", list.children[active].id);
      list.children[active].scrollIntoView({ block: "nearest" });
    }
    function choose(entry) {
      input.value = "";
      setOpen(false);
      if (entry) pick(entry);
    }
    function option(entry, at) {
      const { target } = entry;
      const made = element("li", { id: `${id}-${at}`, role: "option" },
        element("strong", {}, name(target)), target.title && ` ${target.title}`,
        entry.text && element("small", {}, snippet(entry.text, result.terms)));
      made.addEventListener("click", () => choose(entry));
      return made;
    }
    function showBatch() {
      const { found, remark } = result;
      const from = list.children.length;
      list.append(...found.slice(from, from + batch).map((entry, at) => option(entry, from + at)));
      const shown = list.children.length;
      more.hidden = shown === found.length;
      const total = found.length ? number(found.length) : "Nothing";
      const count = more.hidden ? `${total} found` : `The first ${number(shown)} of ${total}`;
      status.textContent = remark && found.length ? `${count}, ${remark}` : count;
    }
    async function update() {
      let index;
      try {
        index = await loadIndex();
      } catch (error) {
        status.textContent = error.message;
        return setOpen(true);
      }
      result = match.search(index, input.value);
      result.found = result.found.filter(wanted);
      active = none;
      input.removeAttribute("aria-activedescendant");
      list.replaceChildren();
      showBatch();
      list.hidden = !result.found.length;
      setOpen(input.value.trim() !== "");
      if (!isLiteral(input.value)) {
        if (result.found.length) activate(0);
      } else if (result.found.length) {
        status.prepend("Enter adds what you typed. ");
      } else {
        status.textContent = "Enter adds what you typed.";
      }
    }

    more.addEventListener("click", () => activate(list.children.length));
    list.addEventListener("scroll", () => {
      if (!more.hidden && list.scrollTop + list.clientHeight >= list.scrollHeight - 1) showBatch();
    });
    input.addEventListener("focus", update);
    input.addEventListener("input", update);
    input.addEventListener("blur", () => setOpen(false));
    panel.addEventListener("mousedown", (event) => event.preventDefault()); // It would take the focus, and so close.
    input.addEventListener("keydown", async (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step && result.found.length && !panel.hidden) {
        event.preventDefault();
        activate(active === none ? Math.min(step, 0) : active + step);
      } else if (event.key === "Escape") {
        choose(null);
      } else if (event.key === "Enter" && !event.isComposing) {
        if (panel.hidden) await update();
        if (active !== none) {
          choose(result.found[active]);
        } else if (isLiteral(input.value)) {
          takeLiteral(input.value);
          choose(null);
        }
      }
    });
    return element("div", { class: "finder" }, input, panel);
  };

  const finder = tracemark.finder({
    id: "search", label: "Search", placeholder: "Search (press /)", pick: (entry) => location.assign(tracemark.href(entry.target)),
  });
  finder.setAttribute("role", "search");
  document.querySelector("header").append(finder);
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input[type=search], textarea");
    if (event.key === "/" && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      finder.querySelector("input").focus();
    }
  });
})();
