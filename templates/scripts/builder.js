// The impact builder: picking items, and showing their combined impact.
"use strict";

(async () => {
  const { element, load, link, titled, badges, name, ref, number } = tracemark;
  const batch = 300;
  const holder = document.querySelector("#builder");
  const note = (...text) => element("p", { class: "note" }, text);
  const quiet = (text) => element("p", { class: "quiet" }, text);

  let items, graph, engine, reader;
  try {
    const scripts = ["data/items.js", "data/graph.js", "assets/impact.js", "assets/typed.js", "assets/copy.js"];
    [items, graph, engine, reader] = await Promise.all(scripts.map(load));
  } catch (error) {
    holder.append(note(error.message));
    return;
  }

  // An item's full name wins over a key, and over a sibling's bare ID. An ID that several have names no sibling's.
  const positions = new Map();
  const bare = (field) => (item) => !(item.repo && item.shared) && item[field];
  for (const nameOf of [bare("key"), bare("id"), ref]) {
    items.forEach((item, at) => nameOf(item) && positions.set(nameOf(item), at));
  }
  const picked = new Set(new URLSearchParams(location.search).getAll("id"));
  const chips = element("ul", { class: "picked", "aria-label": "Picked items" });
  const status = element("p", { class: "lead", role: "status" });
  const answer = element("div", {});
  const idsIn = reader(items, positions);

  function pick(ids) {
    ids.forEach((id) => picked.add(id));
    update();
  }

  // Paper has no button to press, so it gets every row.
  addEventListener("beforeprint", () => {
    for (const more of answer.querySelectorAll(".show-more")) while (!more.hidden) more.click();
  });

  function chip(id) {
    const remove = element("button", { type: "button", "aria-label": `Remove ${id}` }, "×");
    remove.addEventListener("click", () => {
      picked.delete(id);
      update();
      holder.querySelector("input").focus();
    });
    return element("li", {}, positions.has(id) ? titled(items[positions.get(id)]) : [id, " ", tracemark.badge("violation", "not seen")], remove);
  }

  /** Fills a holder a batch at a time, so that a huge impact does not freeze the page. */
  function batched(into, entries, make) {
    const more = element("button", { type: "button", class: "show-more" });
    let shown = 0;
    const showBatch = () => {
      into.append(...entries.slice(shown, (shown += batch)).map(make));
      more.textContent = `Show more of the ${number(entries.length - shown)} left`;
      more.hidden = shown >= entries.length;
    };
    more.addEventListener("click", showBatch);
    showBatch();
    return more;
  }

  function list(heading, entries) {
    const made = element("ul", { class: "list" });
    const more = batched(made, entries, (at) => element("li", {}, titled(items[at]), " ", badges(items[at])));
    return [element("h2", {}, heading), entries.length ? [made, more] : quiet("None observed here.")];
  }

  function group(impact, { type, entries }) {
    const cite = (edge) => [`${edge.kind} `, link(items[edge.to]), edge.assumption && [" ", element("small", {}, "assumption")]];
    const heading = `${type.plural[0].toUpperCase()}${type.plural.slice(1)} (${number(entries.length)})`;
    const body = element("tbody", {}, element("tr", {}, element("th", { colspan: 2 }, heading), element("th", {}, "Reached by")));
    const more = batched(body, entries, (entry) => {
      const path = engine.pathOf(impact, entry);
      return element("tr", {},
        element("td", {}, titled(items[entry.at])),
        element("td", {}, badges(items[entry.at])),
        element("td", {}, path.links.map((edge, at) => [at > 0 && " → ", cite(edge)]), path.more > 0 && ` → ${number(path.more)} more`,
          entry.also.map((edge) => [element("br", {}), "also ", cite(edge)])));
    });
    return [element("table", { class: "reached" }, body), more];
  }

  function show(impact) {
    const names = (list) => list.map((at) => name(items[at])).join(", ");
    const line = element("pre", { class: "copy" }, `Impacts: ${names(impact.candidate)}`);
    const markdown = element("textarea", { readonly: "", rows: 12, "aria-label": "Markdown for a change request" });
    markdown.value = engine.markdown(graph, items, impact);
    answer.replaceChildren(element("div", {},
      impact.candidate.length ? line : note(`There is no Impacts line, because ${graph.noCandidate}.`),
      impact.leftOut.length > 0 && note(`Left out because their type is unknown: ${names(impact.leftOut)}.`),
      element("h2", {}, "Downstream"),
      impact.groups.length ? impact.groups.map((each) => group(impact, each)) : quiet("None observed here."),
      impact.reassessed.length > 0 && list("To be assessed again", impact.reassessed),
      impact.upstream.length > 0 && list("Upstream, on the way to the origins", impact.upstream),
      list("Origins", impact.origins),
      element("h2", {}, "Limits of this run"),
      element("ul", { class: "limits" },
        ["Only written links are followed. No path found means not observed, never safe.", ...impact.notices].map((text) => element("li", {}, text))),
      element("h2", { class: "on-screen" }, "Markdown for a change request"),
      markdown));
    if (impact.candidate.length) addCopyButton(line, "the Impacts line");
    addCopyButton(markdown, "the Markdown");
    status.textContent = `${number(impact.starts.length)} picked, ${number(impact.downstream.length)} downstream.`;
  }

  function update() {
    tracemark.remember(new URLSearchParams([...picked].map((id) => ["id", id])));
    chips.replaceChildren(...[...picked].map(chip));
    status.textContent = "";
    const unseen = [...picked].filter((id) => !positions.has(id));
    if (unseen.length) {
      // A partial answer would look complete.
      answer.replaceChildren(note(`Nothing is answered, because this site has no ${unseen.join(", ")}. Remove what is not seen.`));
    } else if (picked.size) {
      show(engine.walk(graph, [...picked].map((id) => positions.get(id))));
    } else {
      answer.replaceChildren(element("p", { class: "empty" }, "Nothing is picked yet. Search for an item above, or paste a list of IDs."));
    }
  }

  holder.append(
    tracemark.finder({
      id: "pick", label: "Add an item", placeholder: "Add an item by ID, title or text",
      isLiteral: (text) => idsIn(text).length > 0, takeLiteral: (text) => pick(idsIn(text)),
      wanted: (entry) => entry.isItem && !picked.has(ref(entry.target)), pick: (entry) => pick([ref(entry.target)]),
    }),
    chips, status, answer);
  update();
})();
