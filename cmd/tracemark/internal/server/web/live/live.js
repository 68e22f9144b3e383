// Loads the page again when the server has another version of the site. It asks in turns
// rather than hold a connection, since a browser allows only six of those for all its tabs.
"use strict";

(async () => {
  const shown = document.currentScript.dataset.version;
  const status = Object.assign(document.createElement("aside"), { className: "live-status", role: "status", hidden: true });
  const say = (text) => Object.assign(status, { textContent: text, hidden: !text });
  document.body.append(status);

  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 400));
    if (document.hidden) continue;
    const slow = setTimeout(say, 1000, "Files have changed. Building the site…");
    const version = await fetch("/live/version.txt").then((response) => (response.ok ? response.text() : "")).catch(() => "");
    clearTimeout(slow);
    if (version && version !== shown) return location.reload();
    say(version ? "" : "The server does not answer, so this page may be out of date.");
  }
})();
