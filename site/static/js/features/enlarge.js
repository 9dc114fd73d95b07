// Shows a chart as large as the window allows.

import { copyToShow } from "../copy.js";

const dialog = document.getElementById("enlarged");
const reading = document.getElementById("reading");

function enlarge(figure) {
  const charts = [...figure.querySelectorAll(".chart")];
  const { width } = charts[0].viewBox.baseVal;
  const height = charts.reduce((sum, chart) => sum + chart.viewBox.baseVal.height, 0);
  dialog.style.setProperty("--shape", width / height);
  dialog.setAttribute("aria-label", charts[0].dataset.title);
  // Some charts have their title and legend beside them on the page, and not inside.
  const whole = figure.closest(".with-legend") ?? figure;
  dialog.querySelector("div").replaceChildren(copyToShow(whole));
  // Nothing outside a modal dialog can be seen over it.
  dialog.append(reading);
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-enlarge]")) enlarge(target.closest(".figure"));
  else if (target === dialog || target.matches("#enlarged > button")) dialog.close();
});

dialog.addEventListener("close", () => {
  dialog.after(reading);
  reading.hidden = true;
  dialog.querySelector("div").replaceChildren();
});
