// Reads the IDs that were typed or pasted into the builder. It never takes one ID for another.
"use strict";

(() => {
  const { ref } = tracemark;
  // The name of a test may hold spaces and commas, so up to this many pieces are tried as one ID.
  const mostPieces = 60;
  const label = /^[\s*_>-]*Impacts[*_]*:[*_]*/i;
  const piece = /[^\s,;|、，；\u200b]+/g;
  const unwrapped = (text) => text.replace(/^[`"'“‘([{<*•]+|[`"'”’)\]}>*.:。]+$/g, "");
  const isFiller = (text) => !/[\p{L}\p{N}]/u.test(text) || /^(and|\d+[.)])$/.test(text);
  /** Returns how an ID begins, such as "req-", or nothing. */
  const familyOf = (id) => id.toLowerCase().match(/^\p{L}+([-_~.:]|(?=\d))/u)?.[0];

  /** Makes a reader from the items, and the position of the item that each name stands for. */
  function reader(items, positions) {
    const families = new Set(items.filter((item) => !item.code).map((item) => familyOf(item.id)).filter(Boolean));
    const inAnyCase = new Map();
    for (const [name, at] of positions) {
      const lower = name.toLowerCase();
      const isAmbiguous = inAnyCase.has(lower) && inAnyCase.get(lower) !== at;
      inAnyCase.set(lower, isAmbiguous ? undefined : at);
    }

    /** Returns the full name of the item that a text names, or nothing. */
    function known(text) {
      const bare = unwrapped(text);
      const at = positions.get(text) ?? positions.get(text.replace(/^`+|`+$/g, "")) ?? positions.get(bare)
        ?? inAnyCase.get(bare.toLowerCase());
      return at === undefined ? undefined : ref(items[at]);
    }

    /** Reads a piece that is no ID: several that are joined, as in "A-1/A-2", or else one that is not seen. */
    function unknown(text) {
      if (isFiller(text)) return [];
      const joined = text.split(/[/+&]/).filter(Boolean).map(known);
      return joined.every(Boolean) ? joined : [unwrapped(text)];
    }

    function split(text) {
      const pieces = [...text.matchAll(piece)];
      const between = (first, last) => text.slice(pieces[first].index, pieces[last].index + pieces[last][0].length);
      const ids = [];
      for (let first = 0; first < pieces.length;) {
        let last = Math.min(first + mostPieces, pieces.length) - 1;
        while (last > first && !known(between(first, last))) last--;
        const written = between(first, last);
        ids.push(...(known(written) ? [known(written)] : unknown(written)));
        first = last + 1;
      }
      return ids;
    }

    // The result holds the IDs that are not seen too. It is empty if the text is words to search for.
    return (text) => {
      const ids = split(text.replace(label, ""));
      const isList = label.test(text) || /[,;]/.test(text);
      return isList || ids.some((id) => positions.has(id) || families.has(familyOf(id))) ? ids : [];
    };
  }

  tracemark.provide("assets/typed.js", reader);
})();
