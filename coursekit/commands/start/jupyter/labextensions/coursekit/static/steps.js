// A stepper's buttons move its slider here, as its arrow keys do. If the kernel moved it for them,
// a key that was pressed before the kernel's answer would count from the old step.

const MOVES = { "ck-back": step => step - 1, "ck-next": step => step + 1, "ck-reset": () => 0 };

export function activate(app, { viewsAround }) {
  const press = event => {
    const node = event.target.closest?.(".ck-control .jupyter-button");
    const kind = Object.keys(MOVES).find(name => node?.classList.contains(name));
    if (!kind) return;
    const [row, button] = viewsAround(node).slice(-2).map(view => view.model);
    // A JupyterLab whose insides have changed leaves the click to the kernel.
    const slider = row?.get("children").find(child => child.name === "IntSliderModel");
    if (!slider) return;
    event.stopPropagation();
    slider.set("value", Math.min(Math.max(MOVES[kind](slider.get("value")), 0), slider.get("max")));
    slider.save_changes();
    if (kind === "ck-reset") button.send({ event: "rewound" }, {});
  };
  window.addEventListener("click", press, { capture: true });
}
