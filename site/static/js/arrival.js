// What the page shows and does to its address when it is reached by a share link.

import { dropFragment, isLink } from "./links.js";
import { isFramed } from "./session.js";

const html = document.documentElement;
const notice = document.getElementById("alert").appendChild(document.createElement("div"));

/** Stops hiding the results. Until the link's own arrive, the exchange hides them. */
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

/**
 * Takes an opened link out of the address, or a reload would undo what the user has done since.
 * A frame keeps its link, since it has no saved input to reload.
 */
export function forgetLink() {
  if (notice.firstChild) notice.replaceChildren();
  if (isLink(location.hash) && !isFramed) dropFragment();
}
