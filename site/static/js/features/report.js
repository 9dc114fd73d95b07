// Saves the report, and takes the settings from one that is opened.

import { copyFile, saveFile } from "../files.js";
import { config, exchange, inputChanges, restore, source } from "../page.js";
import * as status from "../status.js";

const TYPING_PAUSE_MS = 600;

const notice = Object.assign(document.createElement("div"), { id: "report-notice" });
notice.setAttribute("role", "status");
document.getElementById("alert").before(notice);
// The report that was opened, for as long as its table has not been.
let awaited = null;
let checkTimer;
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

async function openReport(file) {
  // What cannot be read, or is far too large, is no report, and Python says so.
  const html = file.size > config.mostBytes ? "" : await file.text().catch(() => "");
  const opened = await exchange.act("open_report", { html });
  if (!opened) return;
  awaited = { html, ...opened };
  takeSettings(awaited, { undoable: true });
}

function takeSettings(report, { undoable }) {
  if (report.encoding_language) source.decodeAs(report.encoding_language);
  restore({ settings: { ...report.settings, tab: "report" } }, { undoable });
  checkData(report);
}

async function checkData(report) {
  const { version } = source;
  const checked = await exchange.act("check_report", { html: report.html });
  if (!checked || report !== awaited || version !== source.version) return;
  notice.innerHTML = checked.notice;
  if (!checked.is_waiting) awaited = null;
}

function closeReport() {
  awaited = null;
  notice.replaceChildren();
}

source.readReportsWith(openReport);

// Another table may be the report's, and then takes its settings whatever its columns are.
source.addEventListener("change", ({ detail: how }) => {
  clearTimeout(checkTimer);
  if (!awaited) closeReport();
  else if (how !== "edit") takeSettings(awaited, { undoable: false });
  else checkTimer = setTimeout(() => awaited && checkData(awaited), TYPING_PAUSE_MS);
});
inputChanges.addEventListener("replace", closeReport);

document.addEventListener("click", ({ target: { id } }) => {
  if (id === "save-report") saving ??= saveReport().finally(() => saving = null);
  else if (id === "close-report") closeReport();
  else if (id === "save-pasted") {
    saveFile({ name: "data.csv", type: "text/csv", text: source.held?.blob ?? source.text });
  } else if (id === "copy-methods") {
    const text = document.getElementById("methods").textContent;
    copyFile(Promise.resolve({ name: "methods.txt", type: "text/plain", text }));
  }
});
