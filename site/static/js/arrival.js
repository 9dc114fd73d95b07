// What the page shows and does to its address when it is reached by a share link.

import { isLink } from "./links.js";

const html = document.documentElement;
const notice = document.getElementById("alert").appendChild(document.createElement("div"));
const embedded = html.classList.contains("embedded");

/** From here on the exchange hides the results that are not the link's. */
export function linkOpened() {
  html.classList.remove("awaiting-link");
  document.getElementById("open-in-full").href = location.href;
}

/** The link stays in the address, where a reload tries it again. */
export function linkNotOpened(fault, hash) {
  history.replaceState(null, "", hash);
  html.classList.remove("awaiting-link");
  notice.replaceChildren(document.getElementById(`link-${fault}`).content.cloneNode(true));
}

/** Else a reload would undo what the user has done since. A frame has nothing else to reload. */
export function forgetLink() {
  if (notice.firstChild) notice.replaceChildren();
  if (isLink(location.hash) && !embedded) {
    history.replaceState(null, "", location.pathname + location.search);
  }
}
