// The panel on why other tools print other numbers. Whether it is open is a setting, since Python
// fills it only while it is. The setting is still named `differences`, as stored links have it.

import { changeSettings, inputChanges, settings } from "../page.js";

const panel = document.getElementById("differences");
const isAsked = () => Boolean(settings.values.differences);
const follow = () => panel.open = isAsked();

function ask() {
  if (panel.open !== isAsked()) changeSettings({ differences: panel.open ? "true" : "" });
}

// The toggle event comes a moment after the click, when the page must already say it is busy.
new MutationObserver(ask).observe(panel, { attributeFilter: ["open"] });
inputChanges.addEventListener("change", follow);
if (panel.open) ask();
else follow();
