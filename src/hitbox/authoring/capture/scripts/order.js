// Puts each frame among a selector's matches, which keep their own order.
// Returns, for each in turn, whether it is a frame, its index in its list, and whether it is shown.

const isShown = (element) => Boolean(element.checkVisibility?.({ visibilityProperty: true }));

function main([frames, matched]) {
  const places = new Map(allNodes().map((node, place) => [node, place]));
  const before = (frame) => matched.filter((e) => places.get(e) <= places.get(frame)).length;
  const turns = [
    ...matched.map((e, index) => [index, Infinity, false, index, isShown(e)]),
    ...frames.map((frame, index) => [before(frame), places.get(frame), true, index, true]),
  ];
  return turns.sort((a, b) => a[0] - b[0] || a[1] - b[1]).map((turn) => turn.slice(2));
}
