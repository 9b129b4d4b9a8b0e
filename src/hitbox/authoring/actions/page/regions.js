// Measures where the mouse may go, in CSS pixels. A region is null if no one box would be fair.

const GRIP = 15; // the side of the browser's grip for resizing
const named = (pane, name) => all(pane, "[data-name]").find((e) => nameOf(e) === name);

// A handle follows one coordinate of the pointer, however far the other strays. The band stops
// where it meets the screen's nearer edge, so that its middle stays level with the handle.
function band(axis, low, high, level) {
  const reach = Math.min(level, [innerHeight, innerWidth][axis] - level);
  return axis ? [level - reach, low, level + reach, high] : [low, level - reach, high, level + reach];
}

function stepOf(input, tick) {
  const [left, top, right, bottom] = boxOf(input);
  const thumb = parseFloat(getComputedStyle(input).getPropertyValue("--thumb"));
  const step = ((right - left - thumb) * input.step) / (input.max - input.min);
  const x = left + thumb / 2 + tick * step;
  return [Math.max(x - step / 2, left), top, Math.min(x + step / 2, right), bottom];
}

function letterBox(text, offset) {
  const range = new Range();
  range.setStart(text, offset);
  range.setEnd(text, offset + 1);
  return boxOf(range);
}

// Grows a box from a point, for as long as its sides pass the test.
function spread(x, y, passes) {
  const reach = (dx, dy) => {
    let n = 0;
    while (passes(x + (n + 1) * dx, y + (n + 1) * dy)) n++;
    return n;
  };
  return passes(x, y) ? [x - reach(-1, 0), y - reach(0, -1), x + reach(1, 0) + 1, y + reach(0, 1) + 1] : null;
}

const REGIONS = {
  named: (pane, name) => boxOf(named(pane, name)),

  // Every pixel that puts the caret at one of these offsets.
  offsets(pane, first, last) {
    const editor = pane.querySelector(".editor");
    const text = editor.firstChild;
    const isLetter = (offset) => (text.data[offset] ?? "\n") !== "\n";
    const boxes = [first - 2, first - 1, last, last + 1]
      .filter((offset) => isLetter(offset) && isLetter(offset < first ? first - 1 : last))
      .map((offset) => letterBox(text, offset));
    // Where a line wraps, the same place in the text lies at both sides of the page.
    if (boxes.some((box) => Math.abs(box[1] - boxes[0][1]) > 2)) return null;
    const x = isLetter(last) ? letterBox(text, last)[0] : letterBox(text, last - 1)[2];
    return spread(Math.round(x), Math.round(middle(boxes[0], 1)), (x, y) => {
      const { offsetNode, offset } = document.caretPositionFromPoint(x, y) ?? {};
      return offsetNode === text && first <= offset && offset <= last && document.elementFromPoint(x, y) === editor;
    });
  },

  thumb(pane, name) {
    const input = named(pane, name);
    return stepOf(input, (input.value - input.min) / input.step);
  },
  tick(pane, name, tick) {
    const step = stepOf(named(pane, name), tick);
    return band(0, step[0], step[2], middle(step, 1));
  },

  // From the middle of one entry to the middle of the next, or else to the pane's edge.
  gap(pane, index) {
    const [axis, box] = [axisOf(pane), boxOf(pane)];
    const middles = all(pane, "[draggable]").map((entry) => middle(boxOf(entry), axis));
    box[axis] = middles[index - 1] ?? box[axis];
    box[axis + 2] = middles[index] ?? box[axis + 2];
    return box;
  },

  edge: (pane, name, edge) => boxOf(named(pane, name).querySelector(`[data-edge=${edge}]`)),
  line(pane, name, edge, line) {
    const [axis, { origin, step }] = [EDGES.indexOf(edge) % 2, gridOf(pane)];
    const at = origin[axis] + line * step;
    return band(axis, at - step / 2, at + step / 2, middle(boxOf(named(pane, name)), 1 - axis));
  },

  grip(pane, name) {
    const [, , right, bottom] = boxOf(named(pane, name));
    return [right - GRIP, bottom - GRIP, right, bottom];
  },
  // The corner keeps its distance from the pointer. This works from every point of the grip.
  crossing(pane, ...lines) {
    const { origin, step } = gridOf(pane);
    const [x, y] = lines.map((line, axis) => origin[axis] + line * step);
    return [x - step / 2, y - step / 2, x + step / 2 - GRIP, y + step / 2 - GRIP];
  },
};

const region = (number, [kind, ...details]) => REGIONS[kind](panes[number], ...details);
const fits = () =>
  all(document, ".fit").every((e) => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight);
