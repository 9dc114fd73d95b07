// The row of tabs. The open one is a setting, since Python computes only what is open.

const tabs = [...document.querySelectorAll("[role=tab]")];

export function showTab(name) {
  const open = document.getElementById(`tab-${name}`) ?? tabs[0];
  for (const tab of tabs) {
    tab.ariaSelected = String(tab === open);
    tab.tabIndex = tab === open ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== open;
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
