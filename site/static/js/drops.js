// Files that are dropped on the page, and which of two holds the truth.

const TRUTH = /qrel|truth|true|label|gold|answer|solution|judge?ment|真实|真值|标签|答案|金标准/i;
const PREDICTIONS = /pred|run|submission|score|output|result|预测|结果|分数/i;

export const isWebPage = (file) => file.type === "text/html" || /\.html?$/i.test(file.name);

/** `take` gets the `table`, `truth` and `report` among the files, each if there is one. */
export function acceptDrops(take) {
  const hasFile = (event) => event.dataTransfer?.types.includes("Files");
  const hint = (shown) => document.body.classList.toggle("dropping", shown);
  addEventListener("dragover", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    hint(true);
  });
  addEventListener("dragleave", (event) => hint(Boolean(event.relatedTarget) && hasFile(event)));
  addEventListener("drop", (event) => {
    hint(false);
    if (!hasFile(event)) return;
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    const [table, truth, ...more] = files.filter((file) => !isWebPage(file))
      .sort((one, other) => likeTruth(one) - likeTruth(other));
    document.getElementById("too-many-files").hidden = !more.length;
    if (!more.length) take({ table, truth, report: files.find(isWebPage) });
  });
}

/** Only a guess from the name, so the page shows which file it took and offers to swap them. */
function likeTruth({ name }) {
  return Number(TRUTH.test(name)) - Number(PREDICTIONS.test(name));
}
