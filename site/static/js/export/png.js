// Only the browser can draw an SVG file. Python then marks the picture with its resolution.

/** The figure as a PNG in base64, or nothing if the browser has no canvas of that size. */
export async function drawPng({ text, type, pixels }) {
  const image = new Image();
  const canvas = document.createElement("canvas");
  image.src = URL.createObjectURL(new Blob([text], { type }));
  try {
    await image.decode();
    [canvas.width, canvas.height] = pixels;
    canvas.getContext("2d").drawImage(image, 0, 0, ...pixels);
    return canvas.toDataURL().split(",")[1];
  } catch {
    return "";
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
