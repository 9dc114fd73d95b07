// The problem sets in a teacher's own page. Python starts only once the reader turns to one.

import { ProblemSet } from "./problem-set.js";
import { onRetry, warmUp } from "./python.js";

for (const section of document.querySelectorAll(".problem-set")) {
  const set = new ProblemSet(section);
  set.restore();
  section.addEventListener("focusin", warmUp, { once: true });
  onRetry(() => set.restore());
}
onRetry(warmUp);
