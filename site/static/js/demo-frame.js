// For a page that embeds demonstrations: keeps each frame as tall as what it holds.

const frames = [...document.querySelectorAll("iframe.demo-frame")];

addEventListener("message", ({ source, data }) => {
  const frame = frames.find(({ contentWindow }) => contentWindow === source);
  if (frame && data?.demoHeight > 0) frame.style.height = `${data.demoHeight}px`;
});

// A frame may have spoken before this script was listening.
for (const frame of frames) frame.contentWindow.postMessage("demoHeight", "*");
