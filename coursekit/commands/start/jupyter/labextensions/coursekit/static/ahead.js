// While a control rests, the kernel draws the pictures that it may need next. When an input moves
// to one of them, it is shown at once. The kernel still hears of every move, and draws as ever.
// The other half of this is coursekit/controls/ahead.py.

const REST = 100; // milliseconds without a move

export function activate(app, { viewsAround }) {
  const albums = new WeakMap();
  let active;

  function attend({ target }) {
    if (!target.closest?.(".ck-ahead :is(.widget-inline-hbox, .jupyter-button)")) return;
    const views = viewsAround(target);
    const control = views.findLast(view => view.el.matches(".ck-ahead"))?.model;
    if (!control) return;
    if (!albums.has(control)) albums.set(control, new Album(control));
    const album = albums.get(control);
    // Only one control keeps its pictures, which bounds the memory.
    if (album !== active) active?.close();
    active = album;
    album.use(views.at(-1).model.model_id);
  }

  for (const type of ["pointerover", "focusin", "click"]) {
    window.addEventListener(type, attend, { capture: true });
  }
}

// Python and the browser may differ in the last bits of a slider's value.
const keyOf = setting =>
  JSON.stringify(setting, (_, x) => (typeof x === "number" ? +x.toPrecision(12) : x));

// The pictures of one control. Its view shows the one for its inputs, or else the kernel's last.
class Album {
  pictures = new Map();
  inUse = null; // the input that was last pointed at, or null once another control is

  constructor(control) {
    this.control = control;
    control.on("msg:custom", reply => this.hear(reply));
  }

  use(input) {
    if (input === this.inUse) return;
    this.inUse = input;
    this.rest();
  }

  close() {
    this.inUse = null;
    this.pictures.clear();
    this.show();
  }

  rest() {
    clearTimeout(this.timer);
    this.isResting = false;
    this.timer = setTimeout(() => this.ask(false), REST);
  }

  ask(goesOn) {
    this.isResting = true;
    if (!this.inUse || !this.control.comm_live) return;
    this.control.send({ in_use: this.inUse, has_none: !this.pictures.size, goes_on: goesOn }, {});
  }

  hear(reply) {
    if (reply.forget) this.pictures.clear();
    else if (this.inUse) {
      this.joined ??= this.join(reply);
      for (const [setting, picture] of reply.pictures) this.pictures.set(keyOf(setting), picture);
      if (this.isResting && reply.more) this.ask(true);
      this.show();
    }
  }

  async join({ view, inputs }) {
    const manager = this.control.widget_manager;
    [view, ...this.inputs] = await Promise.all([view, ...inputs].map(id => manager.get_model(id)));
    this.kernels = view.get("value");
    // Unlike `set`, this sends nothing back to the kernel.
    this.setView = view.set_state.bind(view);
    view.set_state = ({ value = this.kernels, ...others }) => {
      this.kernels = value;
      this.show(others);
      this.rest();
    };
    for (const input of this.inputs) {
      input.on("change:index change:value", () => {
        this.show();
        this.rest();
      });
    }
  }

  show(others = {}) {
    if (!this.setView) return;
    const setting = this.inputs.map(input => input.get("index") ?? input.get("value"));
    this.setView({ ...others, value: this.pictures.get(keyOf(setting)) ?? this.kernels });
  }
}
