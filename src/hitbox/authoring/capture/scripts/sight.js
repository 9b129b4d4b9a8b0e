// What of an element can be seen: where it is clipped, and what lies over it.
// A box is [left, top, right, bottom] in CSS pixels of this frame.

const GRID_STEP = 16;
const GRID_POINTS = 12; // at most, along each side
const VEIL = 0.15; // a cover more opaque than this dims what is beneath
const OPAQUE = 0.92; // and one more opaque than this hides it

const viewport = [0, 0, innerWidth, innerHeight];
const boxOf = ({ left, top, right, bottom }) => [left, top, right, bottom];
const widthOf = (box) => box[2] - box[0];
const heightOf = (box) => box[3] - box[1];

function overlapOf(a, b) {
  const box = a.map((side, i) => (i < 2 ? Math.max : Math.min)(side, b[i]));
  return widthOf(box) > 1.5 && heightOf(box) > 1.5 ? box : null; // 1 px is for screen readers
}

function unionOf(boxes) {
  return boxes.reduce((a, b) => a.map((side, i) => (i < 2 ? Math.min : Math.max)(side, b[i])));
}

function memoised(compute) {
  const known = new Map();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key);
}

const styleOf = memoised((element) => getComputedStyle(element));
const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

// By painting it, since a computed colour may be in any of CSS's colour spaces.
const alphaOf = memoised((colour) => {
  pen.clearRect(0, 0, 1, 1);
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  return pen.getImageData(0, 0, 1, 1).data[3] / 255;
});

function isRendered(element) {
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

// An inline link's own rectangle is one line high, however tall the picture inside it.
function extentOf(element) {
  const box = boxOf(element.getBoundingClientRect());
  const wraps = element.childElementCount && element.matches("a, label, span, picture");
  if (!wraps || styleOf(element).display !== "inline") return box;
  const inFlow = [...element.children].filter(
    (child) => child.getClientRects().length && !/absolute|fixed/.test(styleOf(child).position),
  );
  return unionOf([box, ...inFlow.map(extentOf)]);
}

// The element whose overflow rules apply next. A positioned one escapes the ancestors between.
function containerOf(element) {
  const { position } = styleOf(element);
  const floats = element instanceof HTMLElement && ["absolute", "fixed"].includes(position);
  return floats ? element.offsetParent : parentOf(element);
}

// The part of the frame in which what an element contains can show, or null.
const windowInside = memoised((element) => {
  if (!element || element === document.documentElement) return viewport;
  const outer = windowInside(containerOf(element));
  const { overflowX, overflowY, contain, display } = styleOf(element);
  // The body hands its overflow to the viewport, unless the root has one of its own.
  const handsOn = element === document.body && styleOf(parentOf(element)).overflow === "visible";
  if (!outer || handsOn || ["inline", "contents"].includes(display)) return outer;
  const [left, top, right, bottom] = boxOf(element.getBoundingClientRect());
  const border = (side) => parseFloat(styleOf(element)[`border${side}Width`]);
  const open = (overflow) => overflow === "visible" && !/paint|strict|content/.test(contain);
  return overlapOf(outer, [
    open(overflowX) ? -Infinity : left + border("Left"),
    open(overflowY) ? -Infinity : top + border("Top"),
    open(overflowX) ? Infinity : right - border("Right"),
    open(overflowY) ? Infinity : bottom - border("Bottom"),
  ]);
});

// For each element in view, the part of its box that no ancestor clips away. An
// IntersectionObserver would never answer in a frame that may not run scripts.
function clippedBoxes(elements) {
  const clips = new Map();
  for (const element of elements) {
    // Most of a long page is out of the viewport, and needs no look at its styles.
    const box = overlapOf(viewport, extentOf(element));
    const window = box && windowInside(containerOf(element));
    const clip = window && overlapOf(window, box);
    if (clip && isRendered(element)) clips.set(element, clip);
  }
  return clips;
}

// How much of what is beneath it an element hides, from 0 to 1.
const paintOf = memoised((element) => {
  const style = styleOf(element);
  const solid =
    element.matches("img, canvas, video, iframe") || /gradient/.test(style.backgroundImage);
  const opacity = lineage(element).reduce((product, e) => product * styleOf(e).opacity, 1);
  return opacity * (solid ? 1 : alphaOf(style.backgroundColor));
});

function* gridOver(box) {
  const along = (start, length) => {
    const steps = Math.min(Math.ceil(length / GRID_STEP), GRID_POINTS - 1);
    return Array.from({ length: steps + 1 }, (_, i) => start + 1 + ((length - 2) * i) / steps);
  };
  for (const x of along(box[0], widthOf(box))) {
    for (const y of along(box[1], heightOf(box))) yield [x, y];
  }
}

// The painted elements over a box of `element`. A hit test alone would not do: a backdrop wins
// every one, though the page shows through it.
function elementsOver(element, box) {
  const own = lineage(element);
  const over = new Set();
  for (const [x, y] of gridOver(box)) {
    for (const hit of element.getRootNode().elementsFromPoint(x, y)) {
      if (own.includes(hit)) break;
      if (paintOf(hit) > VEIL && !lineage(hit).includes(element)) over.add(hit);
    }
  }
  return [...over];
}

// The topmost modal <dialog>. No hit test shows it over the rest of the page, which is inert.
const modalAmong = memoised((clips) => {
  const modals = [...clips.keys()].filter((element) => element.matches("dialog:modal"));
  const takesHits = (each) => lineage(each.getRootNode().elementFromPoint(0, 0)).includes(each);
  return modals.find(takesHits) ?? modals.at(-1);
});

// Tooltips and the like let the pointer through, and would pass every hit test unseen.
function withAllHittable(work) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets.push(sheet);
  try {
    return work();
  } finally {
    document.adoptedStyleSheets.pop();
  }
}

// The floating thing that `cover` is a part of, or null if it is only a neighbour in the layout.
function popupOf(cover, covered) {
  const shared = lineage(covered);
  const apart = lineage(cover).filter((element) => !shared.includes(element));
  const floats = apart.findIndex((e) => ["absolute", "fixed"].includes(styleOf(e).position));
  return floats < 0 ? null : apart.slice(0, floats + 1).findLast((e) => paintOf(e) > OPAQUE);
}

// Whether an element has an edge that can be seen.
const isFramed = memoised((element) => {
  const style = styleOf(element);
  const borders = ["Top", "Right", "Bottom", "Left"].filter(
    (side) => parseFloat(style[`border${side}Width`]) && alphaOf(style[`border${side}Color`]),
  );
  const behind = lineage(parentOf(element)).find((e) => alphaOf(styleOf(e).backgroundColor));
  const backdrop = behind ? styleOf(behind).backgroundColor : "rgb(255, 255, 255)";
  const filled = paintOf(element) > 0 && style.backgroundColor !== backdrop;
  return filled || borders.length >= 3 || style.boxShadow !== "none";
});
