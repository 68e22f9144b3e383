// Opens what is folded while the page is printed, for browsers in which print.css cannot. It needs no other script.
"use strict";

addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open])");
  for (const each of folded) each.open = true;
  addEventListener("afterprint", () => folded.forEach((each) => (each.open = false)), { once: true });
});
