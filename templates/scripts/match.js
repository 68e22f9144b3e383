// Which entries a query finds, and in which order. It runs on every key, over every entry.
"use strict";

(() => {
  const { name, ref } = tracemark;

  /** Takes out what a reader does not tell apart: case, accents, width, and the kinds of apostrophe and dash. */
  const fold = (text = "") => text.normalize("NFKD").toLowerCase()
    .replace(/[\u0300-\u036f\u00ad'‘’ʼ]/g, "").replace(/[‐-―−]/g, "-");

  /** Splits folded text into words and numbers, so "200ms" is "200 ms", and "req-02," is "req 2". */
  const wordsOf = (folded) => (folded.match(/[\p{L}\p{M}]+|\d+(\.\d+)*/gu) ?? []).map(withoutZeros);
  const withoutZeros = (word) => (word[0] === "0" ? word.replace(/^0+(?=\d)/, "") : word);
  const spaced = (folded) => ` ${wordsOf(folded).join(" ")} `;

  /** Returns the start that an English word shares with its other forms. */
  function stem(word) {
    const start = word.replace(/(ie[sd]|ing|e[sd]|(?<!s)s|[ey])$/, "");
    if (start.length < 3) return word.length > 3 ? word.replace(/s$/, "") : word;
    return start.length > 3 && /(ing|ed)$/.test(word) ? start.replace(/(.)\1$/, "$1") : start;
  }

  /** Reports whether one letter that is wrong, missing, extra or swapped turns one word into another. */
  function isOneSlip(a, b) {
    if (Math.abs(a.length - b.length) > 1) return false;
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    const restsAgree = (inA, inB) => a.slice(at + inA) === b.slice(at + inB);
    const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && restsAgree(2, 2);
    return isSwap || restsAgree(1, 1) || restsAgree(1, 0) || restsAgree(0, 1);
  }

  /** A text to search in. Most are ruled out without their words, so those are split only on first use. */
  class Field {
    #words;
    constructor(text) {
      this.folded = fold(text);
    }
    split() {
      this.#words ??= spaced(this.folded);
    }
    get words() {
      this.split();
      return this.#words;
    }
  }
  const fieldOf = (text) => new Field(text);

  /** Prepares an item or a page for searching. */
  function entryOf(target, text, isItem) {
    const ids = [...new Set([target.id, target.key, ref(target)])].filter(Boolean).map(fieldOf);
    const group = !isItem ? 1 : target.code ? 2 : 0;
    return { target, text, isItem, group, ids, head: fieldOf(`${ref(target)} ${target.title ?? ""}`), body: fieldOf(text) };
  }

  /** Returns the forms in which a word or a phrase may stand in a field, closest first, and a core that all hold. */
  function termOf(typed, isPhrase) {
    const words = wordsOf(typed);
    const bare = typed.replace(/^\p{P}+|\p{P}+$/gu, "") || typed;
    const asTyped = { within: "folded", text: bare, cost: 2 };
    if (!words.length) return { core: bare, forms: [asTyped] };
    const whole = { within: "words", text: ` ${words.join(" ")} `, cost: 0 };
    // Only words are inflected.
    if (isPhrase || /\d/.test(words.at(-1))) return { core: words.at(-1), forms: [whole, asTyped] };
    const core = stem(words.at(-1));
    const inflected = { within: "words", text: ` ${[...words.slice(0, -1), core].join(" ")}`, cost: 1 };
    return { core, forms: [whole, inflected, asTyped] };
  }

  /** Returns the terms of a query. An entry must hold one form of each. */
  function termsOf(folded, keepsPhrases) {
    const parts = folded.match(keepsPhrases ? /"[^"]+"|[^\s"]+/g : /[^\s"]+/g) ?? [];
    const worded = parts.filter((part) => /[\p{L}\p{N}]/u.test(part));
    return (worded.length ? worded : parts).map((part) => termOf(part.replaceAll('"', ""), part[0] === '"'));
  }

  function costIn(field, { core, forms }) {
    if (!field.folded.includes(core)) return Infinity;
    for (const form of forms) if (field[form.within].includes(form.text)) return form.cost;
    return Infinity;
  }

  /** Says how far an entry is from the terms. Any match in its ID or title is closer than one in its text. */
  function distance(entry, terms) {
    const inText = 4;
    let total = 0;
    for (const term of terms) {
      const inHead = costIn(entry.head, term);
      total += inHead < Infinity ? inHead : inText + costIn(entry.body, term);
      if (total === Infinity) break;
    }
    return total;
  }

  const notNamed = 4;

  /** Says how exactly a query names an entry, from 0 to notNamed. */
  function naming(entry, query) {
    if (name(entry.target) === query.typed) return 0;
    if (entry.ids.some((id) => id.folded === query.folded)) return 1;
    if (query.words.trim() && entry.ids.some((id) => id.words === query.words)) return 2;
    return query.tails.some((tail) => entry.ids[0].folded.endsWith(tail)) ? 3 : notNamed;
  }

  function ranked(entries, query, terms) {
    const found = [];
    for (const entry of entries) {
      const far = distance(entry, terms);
      if (far === Infinity && !entry.ids.some((id) => id.folded === query.folded)) continue;
      const isScattered = !entry.head.words.includes(query.words) && !entry.body.words.includes(query.words);
      const startsID = entry.ids[0].folded.startsWith(query.folded);
      found.push({ entry, named: naming(entry, query), far: startsID ? -1 : far + Number(isScattered) });
    }
    found.sort((a, b) => a.named - b.named || a.entry.group - b.entry.group || a.far - b.far);
    return found.map(({ entry }) => entry);
  }

  /** Gives a long word that stands nowhere the forms that are one slip away from it. */
  function respelt(index, term) {
    const word = term.forms[0].text.trim();
    if (!/^\p{L}{5,}$/u.test(word)) return term;
    prepare(index, Infinity);
    index.vocabulary ??= [...index.longWords];
    if (index.vocabulary.some((known) => known.startsWith(term.core) || known.includes(word))) return term;
    const near = index.vocabulary.filter((known) => isOneSlip(word, known));
    return { core: "", forms: near.flatMap((known) => termOf(known, false).forms) };
  }

  const indexOf = (entries) => ({ entries, prepared: 0, longWords: new Set() });

  /** Does for some more entries what a search would otherwise have to wait for. It reports whether any are left. */
  function prepare(index, count) {
    for (const { ids, head, body } of index.entries.slice(index.prepared, index.prepared + count)) {
      for (const field of [...ids, head, body]) field.split();
      for (const word of `${head.folded} ${body.folded}`.match(/\p{L}{4,}/gu) ?? []) index.longWords.add(word);
      index.prepared++;
    }
    return index.prepared < index.entries.length;
  }

  /** Returns the entries that a query finds, best first, and a remark if the query had to be loosened. */
  function search(index, text) {
    const typed = text.trim().replace(/\s+/g, " ");
    const folded = fold(typed).replace(/[“”„«»「」]/g, '"');
    const query = { typed, folded, words: spaced(folded), tails: [`/${folded}`, `::${folded}`] };
    const attempts = [
      ["", () => termsOf(folded, true)],
      ["not as a phrase", () => (folded.includes('"') ? termsOf(folded, false) : [])],
      ["with another spelling", () => termsOf(folded, false).map((term) => respelt(index, term))],
    ];
    for (const [remark, makeTerms] of attempts) {
      const terms = makeTerms();
      const canMatch = terms.length > 0 && terms.every((term) => term.forms.length > 0);
      const found = canMatch ? ranked(index.entries, query, terms) : [];
      if (found.length) return { found, terms, remark };
    }
    return { found: [], terms: [], remark: "" };
  }

  /** Returns the start and end of the first word of a text that one of the terms finds, or nothing. */
  function locate(text, terms) {
    const firstWord = (form) => ({ ...form, text: form.text.replace(/(\S ).*/, "$1") });
    const whole = fieldOf(text);
    const term = terms.find((each) => costIn(whole, each) < Infinity);
    if (!term) return undefined;
    for (const wanted of [term, { core: "", forms: term.forms.map(firstWord) }]) {
      for (const word of text.matchAll(/[\p{L}\p{N}](\S*[\p{L}\p{N}])?/gu)) {
        if (costIn(fieldOf(word[0]), wanted) === Infinity) continue;
        // A script without spaces makes one word of a whole sentence.
        const typed = term.forms.at(-1).text;
        const within = word[0].length > 30 ? word[0].indexOf(typed) : -1;
        if (within >= 0) return [word.index + within, word.index + within + typed.length];
        return [word.index, word.index + word[0].length];
      }
    }
    return undefined;
  }

  tracemark.provide("assets/match.js", { entryOf, indexOf, prepare, search, locate });
})();
