// The controls of the second file, which holds the truth. Its name may be shown in several places.

const places = () => document.querySelectorAll(".truth-held");

export function listenForTruth({ onChoose, onRemove, onSwap }) {
  document.addEventListener("change", ({ target }) => {
    if (target.id !== "truth-file") return;
    if (target.files.length) onChoose(target.files[0]);
    target.value = ""; // So that the same file, mended, can be chosen again.
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest(".truth-swap")) onSwap();
    if (!target.closest(".truth-remove")) return;
    onRemove();
    // The button has gone, and the truth's own chooser may be out of view.
    for (const id of ["file", "truth-file"]) document.getElementById(id)?.focus();
  });
}

/** `isKept` says that it was chosen for an earlier table. */
export function showTruth(truth, { isKept, canSwap }) {
  for (const place of places()) {
    place.hidden = !truth;
    place.querySelector("b").textContent = truth?.name ?? "";
    place.querySelector(".truth-kept").hidden = !isKept;
    place.querySelector(".truth-swap").hidden = !canSwap;
  }
}
