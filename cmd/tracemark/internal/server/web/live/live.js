// Loads the page again when the server has another version of it. It asks in turns
// rather than hold a connection, since a browser allows only six of those for all its tabs.
"use strict";

// What was typed into a search box outlasts a reload. The filters need no help, since the address holds them.
(() => {
  const key = "tracemark-typed";
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const waiting = new Set(isReload ? JSON.parse(sessionStorage.getItem(key)) : []);
  addEventListener("pagehide", () => {
    const boxes = [...document.querySelectorAll("input[type=search][id]")].filter((box) => box.value);
    const typed = boxes.map((box) => ({ id: box.id, value: box.value, hasFocus: box === document.activeElement }));
    sessionStorage.setItem(key, JSON.stringify([...waiting, ...typed]));
  });

  // Other scripts add the boxes, some before this one runs and some after.
  const observer = new MutationObserver(restore);
  function restore() {
    for (const typed of waiting) {
      const box = document.querySelector(`input#${CSS.escape(typed.id)}`);
      if (!box) continue;
      waiting.delete(typed);
      box.value = typed.value;
      if (!typed.hasFocus) continue;
      box.focus({ preventScroll: true });
      box.dispatchEvent(new Event("input")); // A window in the background gets no focus event.
    }
    if (!waiting.size) observer.disconnect();
  }
  observer.observe(document.body, { childList: true, subtree: true });
  restore();
})();

(async () => {
  let [shownPage, shownReading] = document.currentScript.dataset.version.split(" ");
  const poll = `/live/version.txt?page=${encodeURIComponent(location.pathname)}`;
  const status = Object.assign(document.createElement("aside"), { className: "live-status", role: "status", hidden: true });
  const say = (text) => Object.assign(status, { textContent: text, hidden: !text });
  document.body.append(status);

  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 400));
    if (document.hidden) continue;
    const slow = setTimeout(say, 1000, "Files have changed. Building the site…");
    const version = await fetch(poll).then((response) => (response.ok ? response.text() : "")).catch(() => "");
    clearTimeout(slow);
    if (version) {
      const [page, reading] = version.split(" ");
      // The data and the images that a page has loaded may differ where the page itself does not.
      const hasLoadedMore = document.querySelector('script[src*="/data/"], img');
      if (page !== shownPage || (hasLoadedMore && reading !== shownReading)) return location.reload();
      shownReading = reading;
    }
    say(version ? "" : "The server does not answer, so this page may be out of date.");
  }
})();
