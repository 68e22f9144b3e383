// The walk and the Markdown of "tracemark impact", for the builder. A test holds the two to the same bytes.
// Items are given by position, and positions are in the order of IDs.
"use strict";

(() => {
  const ascending = (a, b) => a - b;

  /** Returns the impact of some starts. */
  function walk(graph, picked) {
    const { nodes, types } = graph;
    if (!graph.down) {
      graph.down = nodes.map(() => []);
      nodes.forEach((node, from) => node.up?.forEach((edge) => graph.down[edge.to].push(from)));
    }
    const starts = [...new Set(picked)].sort(ascending);
    // Iterating over a map or a set also visits what is added on the way.
    const reached = new Map(starts.map((at) => [at, { at, distance: 0 }]));
    for (const { at, distance } of reached.values()) {
      for (const next of graph.down[at]) if (!reached.has(next)) reached.set(next, { at: next, distance: distance + 1 });
    }
    const downstream = [...reached.values()].slice(starts.length).sort((a, b) => nodes[a.at].type - nodes[b.at].type || a.at - b.at);
    for (const entry of downstream) {
      const links = nodes[entry.at].up.filter((edge) => reached.has(edge.to));
      entry.via = links.find((edge) => reached.get(edge.to).distance === entry.distance - 1);
      entry.also = links.filter((edge) => edge !== entry.via);
    }
    const above = new Set();
    const climb = (at) => nodes[at].up?.forEach((edge) => edge.assumption || above.add(edge.to));
    starts.forEach(climb);
    above.forEach(climb);
    const ancestors = [...above].sort(ascending);
    const toReassess = starts.flatMap((at) => nodes[at].up ?? []).filter((edge) => edge.reassess && !reached.has(edge.to));
    const reassessed = [...new Set(toReassess.map((edge) => edge.to))].sort(ascending);
    const byName = [...reached.keys(), ...reassessed].sort((a, b) => nodes[a].rank - nodes[b].rank);
    const notices = graph.notices.map((notice) => notice.message);
    const ambiguous = graph.ambiguous.filter((meant) => meant.some((at) => reached.has(at))).length;
    if (ambiguous) notices.push(`links: ${count(ambiguous, "ambiguous citation")} may concern these items, and none of those is followed`);
    return {
      starts, reached, downstream, reassessed, notices,
      groups: types.map((_, at) => downstream.filter((entry) => nodes[entry.at].type === at)).filter((entries) => entries.length)
        .map((entries) => ({ type: nodes[entries[0].at].as ?? types[nodes[entries[0].at].type], entries })),
      upstream: ancestors.filter((at) => !nodes[at].origin && reached.get(at)?.distance !== 0),
      origins: ancestors.filter((at) => nodes[at].origin),
      candidate: byName.filter((at) => nodes[at].covered),
      leftOut: byName.filter((at) => types[nodes[at].type].unknown),
    };
  }

  /** Returns the first links from an entry up to a start, and how many more there are. */
  function pathOf(impact, entry) {
    const longest = 8;
    const links = [];
    for (let at = entry; at.via && links.length < longest; at = impact.reached.get(at.via.to)) links.push(at.via);
    return { links, more: entry.distance - links.length };
  }

  const count = (n, one, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;

  function code(text) {
    let fence = "`";
    while (text.includes(fence)) fence += "`";
    return fence.length > 1 ? `${fence} ${text} ${fence}` : fence + text + fence;
  }

  /** Keeps scanned text from becoming markup, a link or a mention. */
  function escape(text) {
    const reference = /@[\p{L}\p{N}][\p{L}\p{N}/_-]*|[\w.-]+\/[\w.-]+[#!]\d+|\B[#!]\d+|\b[Gg][Hh]-\d+|\w+:\/\/[^ \t\n\f\r"]+|\bwww\.[^ \t\n\f\r"]+/gu;
    const plain = (part) => part.replace(/[\\`*_[\]<>&|~$]/g, "\\$&");
    let escaped = "";
    let done = 0;
    for (const found of text.matchAll(reference)) {
      escaped += (found.index === done && done > 0 ? " " : "") + plain(text.slice(done, found.index)) + code(found[0]);
      done = found.index + found[0].length;
    }
    return escaped + plain(text.slice(done));
  }

  /** Spells out the characters that would control a terminal or reorder a line. */
  const printable = (line) => line.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, (character) => {
    const point = character.codePointAt(0);
    if (point >= 7 && point <= 13) return `\\${"abtnvfr"[point - 7]}`;
    return point < 128 ? `\\x${point.toString(16).padStart(2, "0")}` : `\\u${point.toString(16).padStart(4, "0")}`;
  });

  function provenanceLine({ version, commit, dirty, results = [] }) {
    const from = commit ? `commit ${code(commit)}${dirty ? " with uncommitted changes" : ""}` : "files that are in no commit";
    return `Made by tracemark ${code(version)} from ${from}${results.map((file) => `, and ${code(file.path)} (${code(file.digest)})`).join("")}.`;
  }

  /** Returns what "tracemark impact --format markdown" prints. */
  function markdown(graph, items, impact) {
    const name = (at) => tracemark.name(items[at]);
    const cite = (edge) => `${escape(edge.kind)} ${code(name(edge.to))}`;
    const describe = (at) => {
      const { title, verdict, typed } = items[at];
      const { kind, place } = graph.nodes[at];
      const head = code(name(at)) + (title ? ` ${escape(title)}` : "");
      return `- ${[head, escape(graph.kinds[kind]), place && code(place), verdict && verdict + (typed ? " (typed, not measured)" : "")].filter(Boolean).join(" · ")}`;
    };
    const explain = (entry) => {
      const { links, more } = pathOf(impact, entry);
      const steps = links.map(cite).concat(more ? count(more, "more link") : []);
      return [describe(entry.at), `  - reached by ${steps.join(" → ")}`, entry.also.map((edge) => `  - also by ${cite(edge)}`)];
    };
    const section = (heading, lines) => ["", `## ${heading}`, "", lines.length ? lines : "None observed here."];
    const listed = impact.candidate.map(name).map((id) => (/^[\p{L}\p{N}]+([-_./:][\p{L}\p{N}]+)*$/u.test(id) ? id : code(id)));
    const totals = impact.groups.map(({ type, entries }) => count(entries.length, type.label, type.plural)).join(", ") || "none";
    return [
      listed.length ? `Impacts: ${listed.join(", ")}` : `No candidate line, because ${graph.noCandidate}.`,
      "",
      "The candidate holds the types that a baseline covers; listed does not mean edited or frozen.",
      impact.leftOut.length ? `Left out because their type is unknown are ${impact.leftOut.map(name).map(code).join(", ")}.` : [],
      section("Starting items", impact.starts.map(describe)),
      section("Downstream", impact.downstream.map(explain)),
      impact.reassessed.length ? section("To be assessed again", impact.reassessed.map(describe)) : [],
      impact.upstream.length ? section("Upstream, on the way to the origins", impact.upstream.map(describe)) : [],
      section("Origins", impact.origins.map(describe)),
      section("Limits of this run", [
        `- ${graph.followed}`,
        impact.notices.map((message) => `- ${escape(message)}`),
      ]),
      "",
      escape(`starts: ${impact.starts.length} · downstream: ${totals} · upstream origins: ${impact.origins.length} — ${graph.reach}`),
      graph.provenance ? ["", provenanceLine(graph.provenance)] : [],
    ].flat(Infinity).map((line) => `${printable(line)}\n`).join("");
  }

  tracemark.provide("assets/impact.js", { walk, pathOf, markdown });
})();
