// Reads one frame. `frames` are its own <iframe> elements, whose contents are read apart.
// `matched` has the elements that each selector of the recipe's items has found.

function main([frames, matched]) {
  const nodes = allNodes();
  const clips = clippedBoxes(nodes.filter((node) => node instanceof Element));
  return withAllHittable(() => {
    const leaves = findLeaves(nodes, clips);
    const windows = frames.map((frame) => (clips.has(frame) ? windowOf(frame, clips) : null));
    const popups = new Set();
    const look = (record) => Object.assign(record, coverOf(record, clips, popups));
    [...leaves, ...windows.filter(Boolean)].forEach(look);

    const leavesIn = new Map();
    for (const leaf of leaves) {
      for (const element of lineage(leaf.element)) {
        if (!leavesIn.has(element)) leavesIn.set(element, []);
        leavesIn.get(element).push(leaf);
      }
    }
    const panels = findPanels(leavesIn, clips, new Set(popups)).map(look);
    const lists = findLists(leaves, leavesIn, clips, look);
    const records = [...panels, ...lists, ...leaves];
    const asData = serialiser(records, panels, lists);
    const matches = matched.map((found) => targetsOf(found, clips).map((t) => t && look(t)));
    const allAsData = (some) => some.map((record) => record && asData(record));
    return {
      records: allAsData(records),
      windows: allAsData(windows),
      matches: matches.map(allAsData),
    };
  });
}

// Where a frame's own pixels lie, and how much they are scaled.
function windowOf(frame, clips) {
  const outer = boxOf(frame.getBoundingClientRect());
  const zoom = widthOf(outer) / frame.offsetWidth;
  const style = styleOf(frame);
  const inset = (side) =>
    zoom * (parseFloat(style[`border${side}Width`]) + parseFloat(style[`padding${side}`]));
  const insets = [inset("Left"), inset("Top"), -inset("Right"), -inset("Bottom")];
  const box = outer.map((side, i) => side + insets[i]);
  const clip = overlapOf(box, clips.get(frame));
  return clip && { element: frame, role: "image", box, clip, zoom };
}

function coverOf({ element, role, clip }, clips, popups) {
  const over = elementsOver(element, clip).filter((cover) => clips.has(cover));
  const covers = over
    .filter((cover) => paintOf(cover) > OPAQUE)
    .map((cover) => ({ box: clips.get(cover), popup: popupOf(cover, element) }));
  covers.forEach(({ popup }) => popup && popups.add(popup));
  const isVeil = (cover) =>
    paintOf(cover) <= OPAQUE && !covers.some(({ popup }) => lineage(cover).includes(popup));
  const modal = modalAmong(clips);
  const veiled = over.some(isVeil) || (modal && !lineage(element).includes(modal));
  return { covers, veiled, framed: role !== "text" && isFramed(element) };
}

// Records refer to each other by their index.
function serialiser(records, panels, lists) {
  const indices = new Map(records.map((record, index) => [record, index]));
  const byElement = (some) => new Map(some.map((record) => [record.element, indices.get(record)]));
  const [panelAt, listAt] = [byElement(panels), byElement(lists)];
  return ({ element, list, title, covers, veiled, ...record }) => {
    const outside = ["panel", "popup"].includes(record.role) ? parentOf(element) : element;
    const panel = lineage(outside).find((e) => panelAt.has(e));
    return {
      ...record,
      label: record.label?.toWellFormed() ?? null,
      parent: listAt.get(list) ?? panelAt.get(panel) ?? null,
      covers: covers.map(({ box, popup }) => ({ box, popup: panelAt.get(popup) ?? null })),
      unclear: Boolean(record.unclear || veiled || title?.unclear),
    };
  };
}
