// Not a module: it runs before the results are first drawn, so what it hides never flashes.

document.documentElement.classList.toggle("embedded", self !== top);
document.documentElement.classList.toggle("awaiting-link", location.hash.startsWith("#share="));
document.documentElement.classList.toggle("presenting", location.hash === "#present");
// As support.js does, so that the page still works if that script alone fails to arrive.
document.documentElement.classList.add("scripted");
