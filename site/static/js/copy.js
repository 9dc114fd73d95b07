// A copy of part of the page that is only for looking at.

const HOOKS = ["id", "data-region", "data-part", "data-count", "data-value", "data-set"];

/** Without its controls, and without the attributes by which the original is found. */
export function copyToShow(original) {
  const copy = original.cloneNode(true);
  for (const controls of copy.querySelectorAll(".actions")) controls.remove();
  for (const element of [copy, ...copy.querySelectorAll("*")]) {
    for (const name of HOOKS) element.removeAttribute(name);
    if (element.matches("a, button")) element.tabIndex = -1;
  }
  return copy;
}
