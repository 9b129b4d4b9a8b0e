// Each label on a screenshot goes beside what it names, wherever it hides the least.

const LABEL_GAP = 2;
const SMALL = 64; // a thing no larger than this is easily hidden

function overlap(a, b) {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return Math.max(across, 0) * Math.max(down, 0);
}

// A marker and the small box under it are one thing to stand beside.
function withNeighbours(bounds, others) {
  const isSmall = ({ width, height }) => Math.max(width, height) <= SMALL;
  const all = [bounds, ...others.filter((other) => isSmall(other) && overlap(bounds, other))];
  const edge = (side, pick) => [side, pick(...all.map((each) => each[side]))];
  return Object.fromEntries([
    ...["left", "top"].map((side) => edge(side, Math.min)),
    ...["right", "bottom"].map((side) => edge(side, Math.max)),
  ]);
}

// Above, below, then to either side, and in the frame at any cost.
function placesBeside(owner, { width, height }, frame) {
  const middle = (owner.top + owner.bottom - height) / 2;
  const rows = [owner.top - height - LABEL_GAP, owner.bottom + LABEL_GAP];
  const corners = [
    ...rows.flatMap((top) => [
      [owner.left, top],
      [owner.right - width, top],
    ]),
    ...[middle, ...rows].flatMap((top) => [
      [owner.right + LABEL_GAP, top],
      [owner.left - width - LABEL_GAP, top],
    ]),
  ];
  return corners.map(
    ([left, top]) =>
      new DOMRect(
        clamp(left, frame.left, frame.right - width),
        clamp(top, frame.top, frame.bottom - height),
        width,
        height,
      ),
  );
}

// `owners` gives each label the element that it names.
function placeLabels(stage, owners) {
  const frame = stage.getBoundingClientRect();
  const boundsOf = (selector) => $$(selector, stage).map((node) => node.getBoundingClientRect());
  const boxes = boundsOf("polygon:is(.target, .distractor, .anchor, .mark)");
  const pins = boundsOf(".pin");
  const taken = [...pins];
  // To hide half of a small box is worse than to hide as many pixels of a panel.
  const hides = (place, others) =>
    others.reduce(
      (sum, other) => sum + overlap(place, other) / (other.width * other.height || 1),
      0,
    );
  for (const [label, owner] of owners) {
    const bounds = withNeighbours(owner.getBoundingClientRect(), [...boxes, ...pins]);
    label.hidden = false;
    const places = placesBeside(bounds, label.getBoundingClientRect(), frame);
    const costs = places.map((place) => hides(place, boxes) + 3 * hides(place, taken));
    const best = places[costs.indexOf(Math.min(...costs))];
    label.style.translate = `${best.left - frame.left}px ${best.top - frame.top}px`;
    label.hidden = !overlap(bounds, frame);
    if (!label.hidden) taken.push(best);
  }
}
