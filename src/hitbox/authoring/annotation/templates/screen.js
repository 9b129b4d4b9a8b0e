// The screenshot, its two boxes, and the zoom.

const BOX_KEYS = ["a", "b"];
const MARGIN = 32; // round the screenshot, and round zoomed boxes: room for their letters
const DIRECTIONS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

function showScreen({ screenshot, size, boxes }, withBoxes) {
  byId("screenshot").src = study.screenshots[screenshot];
  byId("screenshot").style.aspectRatio = size[0] / size[1];
  const middle = (box, axis) => box[axis] + box[axis + 2];
  BOX_KEYS.forEach((key, index) => {
    const [element, box, other] = [byId(`box-${key}`), boxes[index], boxes[1 - index]];
    const [right, down] = [0, 1].map((axis) => middle(box, axis) - middle(other, axis));
    element.hidden = !withBoxes;
    element.classList.toggle("left", (right || down) < 0);
    element.classList.toggle("upper", down < 0);
    Object.assign(element.style, {
      left: `${(100 * box[0]) / size[0]}%`,
      top: `${(100 * box[1]) / size[1]}%`,
      width: `${(100 * (box[2] - box[0])) / size[0]}%`,
      height: `${(100 * (box[3] - box[1])) / size[1]}%`,
    });
  });
}

// Each zoom is a scale and a box to centre: the whole screen, both boxes, then closer if need be.
function zoomsOf({ size, boxes }, withBoxes) {
  const { offsetWidth, offsetHeight } = byId("pane");
  const toFit = ([left, top, right, bottom], margin) =>
    Math.min(
      (offsetWidth - 2 * margin) / (right - left),
      (offsetHeight - 2 * margin) / (bottom - top),
    );
  const whole = { scale: toFit([0, 0, ...size], MARGIN + 1), box: [0, 0, ...size] };
  const close = Math.max((1.5 * offsetWidth) / size[0], 1);
  if (!withBoxes) return [whole, { scale: close }];
  const both = [Math.min, Math.min, Math.max, Math.max].map((pick, side) =>
    pick(...boxes.map((box) => box[side])),
  );
  const scale = Math.max(whole.scale, Math.min(close, toFit(both, 1.5 * MARGIN)));
  return [whole, { scale, box: both }, ...(scale < close ? [{ scale: close, box: boxes[0] }] : [])];
}

function pan([right, down]) {
  const pane = byId("pane");
  pane.scrollBy((right * pane.clientWidth) / 4, (down * pane.clientHeight) / 4);
}

function zoomTo({ size }, { scale, box }) {
  const [pane, screen] = [byId("pane"), byId("screen")];
  screen.style.width = `${scale * size[0]}px`;
  pane.style.setProperty("--margin", `${MARGIN}px`);
  if (!box) return;
  pane.scrollTo(
    screen.offsetLeft + MARGIN + (scale * (box[0] + box[2]) - pane.clientWidth) / 2,
    screen.offsetTop + MARGIN + (scale * (box[1] + box[3]) - pane.clientHeight) / 2,
  );
}
