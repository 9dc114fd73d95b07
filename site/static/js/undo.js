// The inputs that were replaced, and the button that brings them back one after another.

const MOST_SET_ASIDE = 5;

const button = document.getElementById("undo");
const subject = document.getElementById("undo-subject");

export const originOf = ({ held, origin }) => held?.origin ?? origin;
export const usesTable = (settings) => (settings.input ?? "table") === "table";

export function hasOwnTable(input) {
  return originOf(input) === "own" && (input.held ? !input.held.isLost : input.text.trim() !== "");
}

export const hasOwnTruth = ({ truth }) => truth?.origin === "own" && !truth.isLost;
export const isOwn = (input) =>
  hasOwnTable(input) || hasOwnTruth(input) || Boolean(input.hasCounts);
// An example can be chosen again, but an opened link is no longer in the address.
const isWorthKeeping = (input) => isOwn(input) || originOf(input) === "link";

export class Undo {
  // The next to come back is first.
  inputs = [];

  reset(inputs = []) {
    this.inputs = inputs;
    this.#show();
  }

  /** Only the latest link's input is kept, and last, so that it never pushes out the user's own. */
  setAside(input) {
    if (!isWorthKeeping(input)) return;
    const others = this.inputs.filter((other) => !isSame(input, other));
    const inputs = isOwn(input) ? [input, ...others] : [...others.filter(isOwn), input];
    this.reset(inputs.slice(0, MOST_SET_ASIDE));
  }

  /** Gives the next input in exchange for the current one, which then waits behind the others. */
  swap(current) {
    const [next, ...others] = this.inputs;
    const inputs = isWorthKeeping(current) ? [...others, current] : others;
    this.reset([...inputs.filter(isOwn), ...inputs.filter((input) => !isOwn(input)).slice(-1)]);
    return next;
  }

  #show() {
    const [next] = this.inputs;
    button.hidden = !next;
    if (!next) subject.textContent = "";
    else if (!isOwn(next)) subject.textContent = subject.dataset.link;
    else {
      const table = hasOwnTable(next) && (next.held?.name ?? subject.dataset.table);
      const names = usesTable(next.settings) ? [table, next.truth?.name].filter(Boolean) : [];
      subject.textContent = names.join(" + ") || subject.dataset.counts;
    }
  }
}

function isSame(one, other) {
  return one.held === other.held && one.truth === other.truth && one.text === other.text &&
    JSON.stringify(one.settings) === JSON.stringify(other.settings);
}
