// Shrinks a table or a card's working until it fits its box, since the stage never scrolls.

const STEP = 0.94;
const SMALLEST = 0.2;

/** Keeps each `.fitted` element inside its parent. Gives the function that does it. */
export function keepFitted(stage) {
  const changes = new MutationObserver(fitAll);

  function fitAll() {
    for (const content of stage.querySelectorAll(".fitted")) if (content.offsetParent) fit(content);
    changes.takeRecords(); // Fitting changes attributes too.
  }

  changes.observe(stage, { attributes: true, characterData: true, childList: true, subtree: true });
  addEventListener("resize", fitAll);
  return fitAll;
}

function fit(content) {
  const { clientWidth, clientHeight } = content.parentElement;
  for (let scale = 1; scale > SMALLEST; scale *= STEP) {
    // What is drawn smaller is laid out larger, so its lines still fill the box.
    content.style.setProperty("--scale", scale);
    const fitsAcross = content.scrollWidth * scale <= clientWidth + 1;
    if (fitsAcross && content.scrollHeight * scale <= clientHeight + 1) return;
  }
}
