// Buttons that save a file which the open tab writes.

import { saveFile } from "../files.js";
import { exchange } from "../page.js";

document.addEventListener("click", async ({ target }) => {
  const name = target.closest("[data-export]")?.dataset.export;
  const file = name && await exchange.act("export", { name });
  if (file) saveFile(file);
});
