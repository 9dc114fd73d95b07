// Marks the field whose setting is refused, and shows the reason beside it.
// The reason floats outside the regions, so that it moves no field and no patch removes it.

const GAP = 4;
// Under a field this near the window's foot there is no room for the reason and the stale mark.
const FOOT = 120;

const main = document.getElementById("main");
const note = Object.assign(document.createElement("p"), { id: "field-reason", hidden: true });
main.append(note);
const shifts = new ResizeObserver(place);
let marked = [];
let field = null;

/** `controls` are those of the setting at fault, or none. */
export function markFault(controls, reason) {
  for (const control of marked) {
    if (!controls.includes(control)) control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-errormessage");
  }
  for (const control of controls) control.setAttribute("aria-invalid", "true");
  marked = controls;
  // A menu's question is asked in the alert, with buttons that answer it.
  const texts = controls.filter(({ type }) => type === "text");
  field = texts.find((text) => text === document.activeElement) ?? texts[0];
  if (!field && !note.textContent) return;
  field?.setAttribute("aria-errormessage", note.id);
  note.textContent = field ? reason : "";
  if (field) shifts.observe(document.body);
  else shifts.disconnect();
  place();
}

/** Runs `update`, and scrolls so that a message above the field being typed in does not move it. */
export function keepingInPlace(typedIn, update) {
  const top = typedIn?.getBoundingClientRect().top;
  update();
  if (!typedIn?.offsetParent) return;
  scrollBy(0, typedIn.getBoundingClientRect().top - top);
  place();
}

function place() {
  const box = field?.getBoundingClientRect();
  const isLow = Boolean(box) && box.bottom > innerHeight - FOOT && box.top < innerHeight;
  main.classList.toggle("field-low", isLow);
  // The field may be folded away or under the pinned slider, so ask what is at its place.
  const top = box && document.elementFromPoint(box.left + box.width / 2, box.top + GAP);
  note.hidden = !field || top !== field;
  main.classList.toggle("reason-shown", !note.hidden);
  if (note.hidden) return;
  const rightmost = document.documentElement.clientWidth - note.offsetWidth - GAP;
  note.style.left = `${Math.max(GAP, Math.min(box.left, rightmost))}px`;
  note.style.top = `${isLow ? box.top - GAP - note.offsetHeight : box.bottom + GAP}px`;
}

for (const type of ["scroll", "resize", "toggle"]) {
  addEventListener(type, () => field && place(), { capture: true, passive: true });
}
