// Asks the service worker to keep the whole site for use without the network.

export async function keepOffline() {
  const { root, runtime } = document.documentElement.dataset;
  const scope = new URL(root, location.href);
  const { files, packs = [] } = JSON.parse(runtime ?? "{}");
  const runtimeFiles = [...Object.values(files ?? {}), ...packs];
  try {
    const registration = await navigator.serviceWorker.register(
      new URL("service-worker.js", scope),
      { scope, updateViaCache: "none" },
    );
    // From the files this page uses, the worker sees whether earlier deployments can go.
    const uses = [import.meta.url, ...runtimeFiles.map(({ path }) => new URL(path, scope).href)];
    registration.active?.postMessage({ uses });
    await registration.update();
  } catch {
    // Offline already, or no service workers here (plain HTTP, some private windows).
  }
}
