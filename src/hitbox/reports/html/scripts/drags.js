// The regions of a drag, and the model's path as an arrow.

function regionOf(kind, polygon, label) {
  const edges = (pick) => [0, 1].map((axis) => pick(...polygon.map((point) => point[axis])));
  return { kind, polygon, label, box: [...edges(Math.min), ...edges(Math.max)] };
}

const bannedOf = (item) => (item.banned ?? []).map((each) => regionOf("banned", each, "banned"));

// Where each point of the right action lies. A waypoint may offer several regions.
function targetsOf(item) {
  if (!item.target) return [];
  const first = { box: item.target, polygon: item.polygon };
  const places =
    item.waypoints?.map((waypoint) => waypoint.map((each) => regionOf("target", each))) ??
    (item.to ? [[first], [{ box: item.to }]] : [[first]]);
  return places.flatMap((regions, index) => {
    const [kind, label] = roleOf(index, places.length, item.ordered !== false);
    return regions.map((region) => ({ ...region, kind, label }));
  });
}

function roleOf(index, total, isOrdered) {
  if (total === 1) return ["target", "target"];
  if (!isOrdered) return ["target", total === 2 ? "either end" : `place ${index + 1}`];
  if (index === total - 1) return ["target end", "end"];
  return ["target", index ? `${index + 1}` : "start"];
}

const shaft = ({ kind, path }) =>
  ["halo", kind].map((name) => svg("polyline", { class: name, points: path.join(" ") }));

// An end beyond the view has no head: its line runs off the edge.
function arrowhead(view, { kind, path }) {
  const [x, y] = path.at(-1);
  const from = path.findLast((point) => `${point}` !== `${[x, y]}`);
  if (!from) return null;
  const [left, top] = fractionsIn(view, [x, y]).map(percent);
  const node = html("i", { class: `pin head ${kind}` });
  Object.assign(node.style, { left, top, rotate: `${Math.atan2(y - from[1], x - from[0])}rad` });
  return node;
}

function dragLegend(item, named) {
  const order = item.ordered === false ? "in any order" : "from start to end";
  const parts = [
    item.action === "drag" && item.target && `The right drag joins the regions ${order}.`,
    item.banned && "No point may lie in a banned one.",
    named.some(({ answer }) => answer.path) && "●─▶ is the model's drag: green hits, red misses.",
  ].filter(Boolean);
  return parts.length ? html("span", { class: "legend" }, parts.join(" ")) : null;
}
