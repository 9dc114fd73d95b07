// Puts new HTML into the page's regions. Only what differs is touched, so focus, a drag in
// progress and an open panel all survive, and the browser has little to lay out again.

const regions = new Map(
  [...document.querySelectorAll("[data-region]")].map((region) => [region.dataset.region, region]),
);
const parser = document.createElement("template");

export function swapRegions(changed) {
  for (const [name, html] of Object.entries(changed)) {
    parser.innerHTML = html;
    patchChildren(regions.get(name), parser.content);
  }
}

function patchChildren(parent, wantedParent) {
  let node = parent.firstChild;
  for (const wanted of [...wantedParent.childNodes]) {
    const next = node?.nextSibling;
    if (!node) parent.append(wanted);
    else if (node.nodeName !== wanted.nodeName || node.id !== wanted.id) node.replaceWith(wanted);
    else if (!node.isEqualNode(wanted)) patch(node, wanted);
    node = next;
  }
  while (node) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}

function patch(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.data = wanted.data;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  patchChildren(node, wanted);
}
