// What JupyterLab expects of a prebuilt extension, written out so that nothing needs building:
// `init` is handed JupyterLab's own packages, and `get` gives the plugins.
// Browsers keep this file for a year, so rename it, here and in package.json, when it changes.
(() => {
  const folder = document.currentScript.src;
  // The time keeps a browser from reusing the other files after an update.
  const address = name => new URL(`${name}?${Date.now()}`, folder).href;
  let packages;

  async function fromJupyterLab(name) {
    const [version] = Object.values(packages[name]);
    return (await version.get())();
  }

  // The views of the widgets that hold a node, from the outermost in.
  function viewsIn(parent, node) {
    const child = [...parent.children()].find(child => child.node.contains(node));
    return child ? [...(child._view ? [child._view] : []), ...viewsIn(child, node)] : [];
  }

  async function plugin(name) {
    const { activate } = await import(address(`${name}.js`));
    const { NotebookActions } = await fromJupyterLab("@jupyterlab/notebook");
    const tools = app => ({ NotebookActions, viewsAround: node => viewsIn(app.shell, node) });
    return { id: `coursekit:${name}`, autoStart: true, activate: app => activate(app, tools(app)) };
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.coursekit = {
    init(shared) {
      packages = shared;
    },
    async get() {
      const style = { rel: "stylesheet", href: address("style.css") };
      document.head.append(Object.assign(document.createElement("link"), style));
      const plugins = await Promise.all(["ahead", "keys", "pictures", "slides", "steps"].map(plugin));
      return () => plugins;
    },
  };
})();
