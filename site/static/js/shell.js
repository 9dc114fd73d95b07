// The page's text outside its regions, such as the tabs' names. It is built in general wording,
// and Python rewords it together with the first results in another.

const GENERAL = "general";
const ATTRIBUTES = ["aria-label", "placeholder"];
// What Python draws, and what holds the user's own text.
const NOT_SHELL =
  "[data-region], [role=status], [role=alert], dialog, textarea, .held-name, #borrow";

export class Shell {
  #wording = GENERAL;
  // Each text node or attribute, with its text as built. They are found when first needed.
  #built = null;

  /** The `texts` that Python is to reword, if any, and the function that takes its answer. */
  beginRequest(wording = GENERAL) {
    if (wording === this.#wording) return { show() {} };
    this.#built ??= [...nodesOf(document.getElementById("main"))]
      .map((node) => [node, node.nodeValue]);
    const show = (texts) => {
      this.#built.forEach(([node], place) => node.nodeValue = texts[place]);
      this.#wording = wording;
    };
    return { texts: this.#built.map(([, text]) => text), show };
  }
}

function* nodesOf(element) {
  yield* ATTRIBUTES.map((name) => element.getAttributeNode(name)).filter(Boolean);
  if (element.matches(NOT_SHELL)) return;
  for (const node of element.childNodes) {
    if (node.nodeType === Node.ELEMENT_NODE) yield* nodesOf(node);
    else if (node.nodeValue.trim()) yield node;
  }
}
