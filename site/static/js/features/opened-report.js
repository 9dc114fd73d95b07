// Takes the settings from a saved report, and says how the report checks out against the data.

import { config, exchange, inputChanges, restore, settings, source } from "../page.js";
import { asList } from "../settings.js";

const TYPING_PAUSE_MS = 600;

const notice = Object.assign(document.createElement("div"), { id: "report-notice" });
notice.setAttribute("role", "status");
document.getElementById("alert").before(notice);
// What `OpenedReport.opening` gave, with the report's `html` and how its check stands:
// `isTaken` while the page has its settings, `isWaiting` until its own table has been checked,
// and the `verdict` to show.
let report = null;
let shown = "";
// Counts the checks, so that the answer to an earlier one is dropped.
let checks = 0;
let checkTimer;

async function open(file) {
  // A file that cannot be read, or is far too large, is sent empty, and Python says it is no report.
  const html = file.size > config.mostBytes ? "" : await file.text().catch(() => "");
  const opened = await exchange.act("open_report", { html });
  if (!opened) return;
  report = { html, ...opened, isTaken: false, isWaiting: true };
  if (report.fits) takeSettings({ undoable: true });
  else check();
}

function takeSettings({ undoable }) {
  if (report.encoding_language) source.decodeAs(report.encoding_language);
  // The page's example has settings too, which must not fill what the report left unset.
  const unset = report.deciding.filter((name) => name in config.settings).map((name) => [name]);
  report.isTaken = true;
  const values = { ...Object.fromEntries(unset), ...report.settings, tab: "report" };
  restore({ settings: values }, { undoable });
  check();
}

async function check() {
  const own = ++checks;
  show(report.notices.checking);
  const asked = { html: report.html, file_name: source.held?.name };
  const checked = await exchange.act("check_report", asked);
  if (own !== checks) return;
  if (!checked) return show(report.notices.stopped);
  if (checked.fits && !report.isTaken) return takeSettings({ undoable: true });
  if (!checked.fits && report.isTaken) {
    report.isTaken = false;
    restore({ settings: { wording: settings.values.wording } }, { undoable: false });
  }
  report.isWaiting = checked.is_waiting;
  show(checked.notice);
}

/** A verdict is about the report's settings, so it gives way while the page has others. */
function show(verdict = report?.verdict) {
  if (report) report.verdict = verdict;
  const html = !report ? "" : report.isTaken && hasOtherSettings() ? report.notices.left : verdict;
  if (html !== shown) notice.innerHTML = shown = html;
}

function hasOtherSettings() {
  const texts = (value) => JSON.stringify(asList(value).filter(Boolean));
  const differs = (name) => texts(settings.values[name]) !== texts(report.settings[name]);
  return Boolean(settings.slider) || report.deciding.some(differs);
}

function close() {
  report = null;
  checks++;
  show();
}

source.readReportsWith(open);

// Another table may be the report's, and so is read with its settings from the start.
source.addEventListener("change", ({ detail: how }) => {
  clearTimeout(checkTimer);
  if (!report?.isWaiting) return close();
  if (how !== "edit") return takeSettings({ undoable: false });
  checks++;
  show(report.notices.checking);
  checkTimer = setTimeout(() => report && check(), TYPING_PAUSE_MS);
});
inputChanges.addEventListener("replace", close);
exchange.addEventListener("answer", () => show());

notice.addEventListener("click", ({ target: { id, dataset } }) => {
  // The button that restores an old reading settles what the notice was about.
  if (id === "close-report" || dataset.set) close();
  else if (id === "check-report") takeSettings({ undoable: hasOtherSettings() });
});
