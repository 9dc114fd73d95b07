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
  let wanted = wantedParent.firstChild;
  while (node || wanted) {
    const [next, nextWanted] = [node?.nextSibling, wanted?.nextSibling];
    if (!node) parent.append(wanted);
    else if (!wanted) node.remove();
    else if (!node.isEqualNode(wanted)) patch(node, wanted);
    [node, wanted] = [next, nextWanted];
  }
}

function patch(node, wanted) {
  const name = node.nodeName;
  if (name !== wanted.nodeName || node.id !== wanted.id) {
    node.replaceWith(wanted);
  } else if (name === "#text") {
    node.data = wanted.data;
  } else {
    patchAttributes(node, wanted);
    patchChildren(node, wanted);
  }
}

function patchAttributes(node, wanted) {
  if (!node.hasAttributes() && !wanted.hasAttributes()) return;
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name);
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}
