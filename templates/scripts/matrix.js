// Filters a matrix. The page holds one part of it, so a filter draws on the rows of all parts instead.
"use strict";

(() => {
  const { element, load, link, titled, badges, number } = tracemark;
  const batch = 200;
  const cellItems = 30;
  const form = document.querySelector("form.filter");
  const status = form.querySelector("output");
  const table = document.querySelector("table.matrix");
  const pager = document.querySelector(".pager");
  const unfiltered = table.tBodies[0];
  const more = element("button", { type: "button", class: "show-more", hidden: "" }, "Show more");
  const small = (text) => text && [" ", element("small", {}, text)];
  let items;
  let matching = [];

  function cell(row, links) {
    const lines = links.slice(0, cellItems).map((other) => [link(items[other.item]), small(other.caveat)]);
    if (links.length > cellItems) lines.push(element("a", { href: tracemark.href(items[row.item]) }, `and ${number(links.length - cellItems)} more`));
    return element("td", {}, lines.map((line, at) => [at > 0 && element("br", {}), line]));
  }

  function showBatch() {
    const body = table.tBodies[0];
    for (const row of matching.slice(body.rows.length, body.rows.length + batch)) {
      body.append(element("tr", {},
        element("th", {}, titled(items[row.item])),
        row.cells.map((links) => cell(row, links)),
        element("td", {}, badges(items[row.item]), small(row.gaps?.join(", ")))));
    }
    more.hidden = body.rows.length === matching.length;
    return body.rows.length;
  }

  function textOf(row) {
    const own = items[row.item];
    const linked = row.cells.flat().map((other) => tracemark.name(items[other.item]));
    return [tracemark.name(own), own.title, own.state, own.verdict, row.gaps, ...linked].join(" ").toLowerCase();
  }

  async function apply() {
    const parameters = new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));
    tracemark.remember(parameters);
    const isFiltered = parameters.toString() !== "";
    // Waiting even when there is no filter keeps an earlier call from finishing after this one.
    const rows = (isFiltered || form.dataset.loaded) && (await loadRows());
    if (pager) pager.hidden = isFiltered;
    table.tBodies[0].replaceWith(isFiltered ? element("tbody", {}) : unfiltered);
    if (!isFiltered) {
      status.value = "";
      more.hidden = true;
      return;
    }
    const terms = (parameters.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
    const show = parameters.getAll("show");
    matching = rows.filter((row) =>
      (!show.includes("gaps") || row.gaps) &&
      (!show.includes("unlinked") || row.cells.flat().every((link) => link.caveat)) &&
      terms.every((term) => (row.text ??= textOf(row)).includes(term)));
    showBatch();
    status.value = `${number(matching.length)} of ${number(rows.length)} rows`;
  }

  let loading;
  function loadRows() {
    form.dataset.loaded = "yes";
    loading ??= Promise.all([load(form.dataset.rows), load("data/items.js")]).then(([rows, all]) => {
      items = all;
      return rows;
    });
    return loading;
  }

  const update = () => apply().catch((error) => (status.value = error.message));
  const asked = new URLSearchParams(location.search);
  form.elements.q.value = asked.get("q") ?? "";
  for (const box of form.elements.show) box.checked = asked.getAll("show").includes(box.value);
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", showBatch);
  table.parentElement.after(more);
  form.hidden = false;
  if (asked.has("q") || asked.has("show")) update();
})();
