// Hands the user what Python has written, as a file or on the clipboard.

import { bytesOf } from "./base64.js";

const SHOWN_MS = 2500;
let doneTimer;

/** A file has `text`, or bytes as `base64`. */
export function saveFile({ name, type, text, base64 }) {
  const content = text ?? bytesOf(base64);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Takes a promise of the file, since Safari allows copying only while the click is handled. */
export async function copyFile(promised, { asHtml = false } = {}) {
  try {
    // Chromium checks what is written the newer way against the page's policy, which bars styles.
    const isCopied = (asHtml || !globalThis.ClipboardItem) && copyByCommand(await promised, asHtml);
    if (!isCopied) await navigator.clipboard.write([clipboardItem(promised, asHtml)]);
    announce("copied");
  } catch {
    const file = await promised;
    if (!file) return;
    saveFile(file);
    announce("saved");
  }
}

function clipboardItem(promised, asHtml) {
  const form = (type, key) => promised.then((file) => new Blob([file[key]], { type }));
  const forms = { "text/plain": form("text/plain", "text") };
  if (asHtml) forms["text/html"] = form("text/html", "html");
  // There is no file if the input was refused, and the page already says why.
  for (const blob of Object.values(forms)) blob.catch(() => {});
  return new ClipboardItem(forms);
}

/** Also for Firefox before 127, and for plain HTTP. It works for a few seconds after the click. */
function copyByCommand({ text, html }, asHtml) {
  let isFilled = false;
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    if (asHtml) event.clipboardData.setData("text/html", html);
    event.preventDefault();
    isFilled = true;
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied && isFilled;
}

function announce(what) {
  const done = document.getElementById("export-done");
  done.textContent = done.dataset[what];
  clearTimeout(doneTimer);
  doneTimer = setTimeout(() => done.textContent = "", SHOWN_MS);
}
