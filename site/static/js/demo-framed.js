// Inside a frame, a demonstration drops its navigation and tells the page round it its height.
// This is not a module, so that it runs before anything is drawn. See demo-frame.js.

if (parent !== self) {
  const root = document.documentElement;
  const tell = () => {
    const demoHeight = Math.ceil(root.getBoundingClientRect().height);
    if (document.readyState !== "loading") parent.postMessage({ demoHeight }, "*");
  };
  root.classList.add("framed");
  new ResizeObserver(tell).observe(root);
  addEventListener("DOMContentLoaded", tell);
  addEventListener("message", ({ data }) => data === "demoHeight" && tell());
}
