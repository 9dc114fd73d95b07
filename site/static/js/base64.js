// Base64, in which links, saved input and Python's answers carry bytes.

export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** Gives undefined if the blob cannot be read. */
export function base64Of(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",").at(-1));
    reader.readAsDataURL(blob);
  });
}
