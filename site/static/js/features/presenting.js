// The way to the projector mode and back. The mode is on while the address ends in #present, so a
// reload keeps it and the Back button leaves it.

import { dropFragment } from "../links.js";
import { showFault } from "../status.js";

const ADDRESS = "#present";
const button = document.getElementById("present");
let stage = null;

async function follow() {
  const isOn = () => location.hash === ADDRESS;
  if (isOn()) {
    document.documentElement.classList.add("presenting");
    stage ??= await import("../stage/stage.js").catch(() => showFault("download"));
  }
  document.documentElement.classList.toggle("presenting", Boolean(stage) && isOn());
  if (isOn()) stage?.open(leave);
  else if (stage?.close()) button.focus();
}

function leave() {
  if (history.state?.cameFromCalculator) return history.back();
  dropFragment();
  follow();
}

button.addEventListener("click", () => {
  if (location.hash !== ADDRESS) history.pushState({ cameFromCalculator: true }, "", ADDRESS);
  follow();
});
addEventListener("hashchange", follow);
follow();
