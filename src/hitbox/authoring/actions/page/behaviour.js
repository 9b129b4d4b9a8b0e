// Makes the widgets work where the browser does not, and reads their state.

const panes = [...document.querySelectorAll("section")];
const all = (root, selector) => [...root.querySelectorAll(selector)];
const nameOf = (element) => element?.dataset.name ?? null;
const byName = (elements, read) => Object.fromEntries(elements.map((e) => [nameOf(e), read(e)]));
const boxOf = (element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return [left, top, right, bottom];
};
const middle = (box, axis) => (box[axis] + box[axis + 2]) / 2;
const axisOf = (pane) => (pane.dataset.widget === "tabs" ? 0 : 1);
const EDGES = ["left", "top", "right", "bottom"];

function gridOf(pane) {
  const grid = pane.querySelector(".grid");
  return { origin: boxOf(grid), step: Number(grid.dataset.step) };
}

const order = {
  state: (pane) => all(pane, "[draggable]").map(nameOf),
  drop(pane, held, event) {
    const axis = axisOf(pane);
    const pointer = [event.clientX, event.clientY][axis];
    const next = all(pane, "[draggable]").find((entry) => pointer < middle(boxOf(entry), axis));
    held.parentNode.insertBefore(held, next ?? null);
  },
};

const bins = {
  state: (pane) => byName(all(pane, "[draggable]"), (e) => nameOf(e.closest("[data-bin]"))),
  drop: (pane, held, event) => event.target.closest("[data-bin]")?.append(held),
};

const canvas = {
  state(pane) {
    const { origin, step } = gridOf(pane);
    const lines = (shape) => boxOf(shape).map((at, i) => Math.round((at - origin[i % 2]) / step));
    return byName(all(pane, ".shape"), lines);
  },
  release(pane, held, event) {
    const edge = EDGES.indexOf(held.dataset.edge);
    if (edge < 0) return;
    const { origin } = gridOf(pane);
    const box = boxOf(held.parentNode);
    box[edge] = [event.clientX, event.clientY][edge % 2];
    const [left, top, right, bottom] = box.map((at, i) => at - origin[i % 2]);
    const style = { left, top, width: right - left, height: bottom - top };
    for (const key in style) held.parentNode.style[key] = `${style[key]}px`;
  },
};

const WIDGETS = {
  entries: order,
  tabs: order,
  board: bins,
  files: bins,
  shelf: bins,
  frames: canvas,
  notes: canvas,
  document: {
    state(pane) {
      const text = pane.querySelector(".editor").firstChild;
      const { anchorNode, focusNode, anchorOffset, focusOffset } = getSelection();
      if (anchorNode !== text || focusNode !== text) return null;
      const [start, end] = [anchorOffset, focusOffset].sort((a, b) => a - b);
      return [text.data.slice(0, start), text.data.slice(start, end), text.data.slice(end)];
    },
  },
  sliders: {
    state: (pane) => ({
      values: byName(all(pane, "input"), (input) => input.valueAsNumber),
      jumped: pane.querySelector(".jumped") !== null,
    }),
    // A press on the track sets the value at once. That is no drag of the handle.
    move(pane, held, isFirst) {
      if (isFirst && held.value !== held.defaultValue) held.classList.add("jumped");
    },
  },
  sheet: {
    state: (pane) => all(pane, ".selected").map(nameOf),
    release(pane, held, event) {
      const within = (cell, axis) =>
        (cell.dataset[axis] - held.dataset[axis]) * (cell.dataset[axis] - event.target.dataset[axis]) <= 0;
      for (const cell of all(pane, "[data-name]")) {
        cell.classList.toggle("selected", within(cell, "x") && within(cell, "y"));
      }
    },
  },
};

let held = null;
let moves = 0;
const widgetOf = (pane) => WIDGETS[pane.dataset.widget];

function tell(hook, detail) {
  const pane = held?.closest("section");
  if (pane) widgetOf(pane)[hook]?.(pane, held, detail);
}

addEventListener("pointerdown", (event) => ([held, moves] = [event.target, 0]), true);
addEventListener("pointermove", (event) => event.buttons && tell("move", moves++ === 0), true);
addEventListener("pointerup", (event) => tell("release", event), true);
addEventListener("dragstart", (event) => (held = event.target));
for (const type of ["dragenter", "dragover"]) addEventListener(type, (e) => e.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (held.closest("section").contains(event.target)) tell("drop", event);
});

const stateOf = (pane) => JSON.stringify(widgetOf(pane).state(pane));
const untouched = panes.map((pane) => ({ state: stateOf(pane), markup: pane.innerHTML }));

// Returns the number and the state of each pane that has changed, and puts the page back.
function takeChanges() {
  const changes = panes
    .map((pane, number) => [number, stateOf(pane)])
    .filter(([number, state]) => state !== untouched[number].state);
  getSelection().removeAllRanges();
  const used = [...changes.map(([number]) => number), panes.indexOf(held?.closest("section"))];
  for (const number of new Set(used)) {
    if (number >= 0) panes[number].innerHTML = untouched[number].markup;
  }
  held = null;
  return JSON.stringify(changes.map(([number, state]) => [number, JSON.parse(state)]));
}
