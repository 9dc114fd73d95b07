// What the page shows and does to its address when it is reached by a share link.

import { isLink } from "./links.js";
import * as status from "./status.js";

const html = document.documentElement;
const main = document.getElementById("main");
const notice = document.getElementById("alert").appendChild(document.createElement("div"));
const embedded = html.classList.contains("embedded");

main.querySelector(".results").append(document.getElementById("link-awaited"));

new MutationObserver(() => {
  if (main.dataset.results === "current") html.classList.remove("awaiting-link");
}).observe(main, { attributeFilter: ["data-results"] });

/** The numbers on the page are not the link's, so they are hidden until the link's arrive. */
export function linkOpened() {
  status.showResults("lagging");
  html.classList.add("awaiting-link");
  document.getElementById("open-in-full").href = location.href;
}

/** The link stays in the address, where a reload tries it again. */
export function linkNotOpened(fault, hash) {
  history.replaceState(null, "", hash);
  if (main.dataset.results === "current") html.classList.remove("awaiting-link");
  notice.replaceChildren(document.getElementById(`link-${fault}`).content.cloneNode(true));
}

/** Else a reload would undo what the user has done since. A frame has nothing else to reload. */
export function forgetLink() {
  if (notice.firstChild) notice.replaceChildren();
  if (isLink(location.hash) && !embedded) {
    history.replaceState(null, "", location.pathname + location.search);
  }
}
