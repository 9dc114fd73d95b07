// The row of tabs. The open one is a setting, since Python computes only what is open.

const main = document.getElementById("main");
const tabs = [...document.querySelectorAll("[role=tab]")];

export function showTab(name) {
  const open = document.getElementById(`tab-${name}`) ?? tabs[0];
  // A link inside the tab that is closing, such as a cell of the matrix, is about to disappear.
  const wasFollowed = document.activeElement?.closest(".panel") &&
    open.getAttribute("aria-selected") !== "true";
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === open);
    tab.tabIndex = tab === open ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== open;
  }
  const opened = open.id.replace("tab-", "");
  if (main.dataset.tab === opened) return;
  main.dataset.tab = opened;
  if (wasFollowed) open.focus({ preventScroll: true });
  if (wasFollowed || open.getBoundingClientRect().top < 0) {
    open.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

export function listenForTabKeys() {
  document.querySelector("[role=tablist]")?.addEventListener("keydown", (event) => {
    const at = tabs.indexOf(event.target);
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    const tab = tabs.at(next % tabs.length);
    tab.focus();
    tab.click();
  });
}
