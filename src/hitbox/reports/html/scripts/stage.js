// A part of a screenshot with boxes and clicks on it. All input is in pixels of the screenshot.

const NARROWEST_ZOOM = 420;
const MOST_HIDDEN = 0.15; // of a target, by a marker

const percent = (fraction) => `${100 * fraction}%`;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const wholeOf = (item) => [0, 0, ...item.size];
const sizeOf = ([left, top, right, bottom]) => [right - left, bottom - top];

function fractionsIn(view, [x, y]) {
  const [width, height] = sizeOf(view);
  return [(x - view[0]) / width, (y - view[1]) / height];
}

// The view, of the screenshot's shape, that holds these boxes with some room round them.
function viewAround(item, boxes, narrowest = NARROWEST_ZOOM) {
  if (!boxes.length) return wholeOf(item);
  const [width, height] = item.size;
  const edge = (side, pick) =>
    clamp(pick(...boxes.map((box) => box[side])), 0, item.size[side % 2]);
  const held = [edge(0, Math.min), edge(1, Math.min), edge(2, Math.max), edge(3, Math.max)];
  const [across, down] = sizeOf(held);
  const scale = clamp(1.5 * Math.max(across / width, down / height), narrowest / width, 1);
  const left = clamp((held[0] + held[2] - scale * width) / 2, 0, width - scale * width);
  const top = clamp((held[1] + held[3] - scale * height) / 2, 0, height - scale * height);
  return [left, top, left + scale * width, top + scale * height];
}

function screenshot(item, view) {
  const blank = html("span", { class: "no-image" }, "no screenshot in this folder");
  if (!item.image) return blank;
  const [left, top] = fractionsIn(view, [0, 0]);
  const [right, bottom] = fractionsIn(view, item.size);
  const image = html("img", { src: item.image, alt: item.screenshot, draggable: "false" });
  Object.assign(image.style, {
    left: percent(left),
    top: percent(top),
    width: percent(right - left),
    height: percent(bottom - top),
  });
  image.onerror = () => image.replaceWith(blank);
  return image;
}

function outline({ kind, box: [left, top, right, bottom], polygon }) {
  const corners = polygon ?? [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  return svg("polygon", { class: kind, points: corners.join(" ") });
}

// A click beyond the view becomes an arrow at its edge, never a marker on the wrong pixel.
function marker(view, { kind, point }) {
  const at = fractionsIn(view, point);
  const inView = at.every((part) => part >= 0 && part <= 1);
  const [x, y] = inView ? at : at.map((part) => clamp(part, 0.03, 0.97));
  const node = html("i", { class: `pin ${inView ? "click" : "beyond"} ${kind}` });
  Object.assign(node.style, { left: percent(x), top: percent(y) });
  if (!inView) node.style.rotate = `${Math.atan2(at[1] - y, at[0] - x)}rad`;
  return node;
}

// A marker that would hide a small target stands round it instead.
function openMarkers(stage) {
  const targets = $$("polygon.target", stage).map((node) => node.getBoundingClientRect());
  for (const pin of $$(".pin.click:not(.grab, .hit.before)", stage)) {
    pin.classList.remove("open");
    const hides = (box) =>
      overlap(pin.getBoundingClientRect(), box) > MOST_HIDDEN * box.width * box.height;
    pin.classList.toggle("open", targets.some(hides));
  }
}

function stage(item, view, shapes, clicks) {
  const [width, height] = sizeOf(view);
  const outlines = shapes.map(outline);
  const markers = clicks.map((click) =>
    marker(view, click.path ? { ...click, kind: `${click.kind} grab` } : click),
  );
  const drags = clicks.filter(({ path }) => path);
  const labels = new Map();
  for (const [role, things, owners] of [
    ["name", shapes, outlines],
    ["who", clicks, markers],
  ]) {
    for (const [index, { kind, label }] of things.entries()) {
      if (label) labels.set(html("b", { class: `label ${role} ${kind}` }, label), owners[index]);
    }
  }
  // Under each outline lies a white one, so that it shows on any background.
  const halos = shapes.map((shape) => outline({ ...shape, kind: "halo" }));
  const viewBox = `${view[0]} ${view[1]} ${width} ${height}`;
  const overlay = svg("svg", { viewBox, preserveAspectRatio: "none" }, halos, outlines);
  overlay.append(...drags.flatMap(shaft));
  const node = html(
    "div",
    { class: "stage" },
    screenshot(item, view),
    overlay,
    [...labels.keys()],
    markers,
    drags.map((drag) => arrowhead(view, drag)),
  );
  node.style.setProperty("--shape", width / height);
  new ResizeObserver(() => {
    openMarkers(node);
    placeLabels(node, labels);
  }).observe(node);
  return node;
}
