// Saves the report, and copies its paragraphs.

import { copyFile, saveFile } from "../files.js";
import { exchange, source } from "../page.js";
import * as status from "../status.js";

let saving = null;

async function saveReport() {
  const sheet = document.querySelector("link[rel=stylesheet]").href;
  const response = await fetch(sheet).catch(() => null);
  if (!response?.ok) return status.showFault("download");
  const file = await exchange.act("report", {
    styles: await response.text(),
    // Read at each step, since another file may be opened while the intervals are computed.
    get file_name() {
      return source.held?.name;
    },
  });
  if (file) saveFile(file);
}

document.addEventListener("click", ({ target: { id, dataset } }) => {
  if (id === "save-report") saving ??= saveReport().finally(() => saving = null);
  else if (id === "save-pasted") {
    saveFile({ name: "data.csv", type: "text/csv", text: source.held?.blob ?? source.text });
  } else if (dataset?.copies) {
    const text = document.getElementById(dataset.copies).textContent;
    copyFile(Promise.resolve({ name: `${dataset.copies}.txt`, type: "text/plain", text }));
  }
});
