// Filters a matrix. The page holds one part of it, so a filter draws on the rows of all parts instead.
"use strict";

(() => {
  const { element, load, number } = tracemark;
  const batch = 200;
  const form = document.querySelector("form.filter");
  const status = form.querySelector("output");
  const table = document.querySelector("table.matrix");
  const aboutParts = document.querySelectorAll(".pager, .part-note");
  const unfiltered = table.tBodies[0];
  const more = element("button", { type: "button", class: "show-more", hidden: "" }, "Show more");
  let items;
  let allRows = 0;
  let matching = [];

  /** The markup is the page's own, in which all scanned text is already escaped. */
  const cell = (markup, at) => Object.assign(element(at === 0 ? "th" : "td", {}), { innerHTML: markup });

  function showRows(count) {
    const body = table.tBodies[0];
    const shown = body.rows.length;
    for (const row of matching.slice(shown, shown + count)) body.append(element("tr", {}, row.markup.map(cell)));
    more.hidden = body.rows.length === matching.length;
    const total = `${number(matching.length)} of ${number(allRows)} rows`;
    status.value = more.hidden ? total : `${total}, the first ${number(body.rows.length)} shown`;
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
    for (const each of aboutParts) each.hidden = isFiltered;
    table.tBodies[0].replaceWith(isFiltered ? element("tbody", {}) : unfiltered);
    if (!isFiltered) {
      status.value = "";
      more.hidden = true;
      return;
    }
    const terms = (parameters.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
    const show = parameters.getAll("show");
    const verdict = parameters.get("verdict");
    allRows = rows.length;
    matching = rows.filter((row) =>
      (!verdict || items[row.item].verdict === verdict) &&
      (!show.includes("gaps") || row.gaps) &&
      (!show.includes("unlinked") || row.cells.flat().every((link) => link.caveat)) &&
      terms.every((term) => (row.text ??= textOf(row)).includes(term)));
    showRows(batch);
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

  /** An address may ask for a verdict that no row has. That must show no row, and not all of them. */
  function chooseVerdict(verdict) {
    if (!verdict) return;
    const choice = form.elements.verdict;
    const isOffered = [...choice.options].some((option) => option.value === verdict);
    if (!isOffered) choice.add(new Option(`${verdict} (0)`, verdict));
    choice.value = verdict;
    choice.hidden = false;
  }

  const update = () => apply().catch((error) => (status.value = error.message));
  const asked = new URLSearchParams(location.search);
  form.elements.q.value = asked.get("q") ?? "";
  for (const box of form.elements.show) box.checked = asked.getAll("show").includes(box.value);
  chooseVerdict(asked.get("verdict"));
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => showRows(batch));
  // Paper has no button to press, so it gets every row.
  addEventListener("beforeprint", () => more.hidden || showRows(Infinity));
  table.parentElement.after(more);
  form.hidden = false;
  if (["q", "show", "verdict"].some((name) => asked.has(name))) update();
})();
