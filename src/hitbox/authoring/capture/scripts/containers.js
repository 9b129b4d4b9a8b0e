// Panels, lists and pop-ups. A container takes its title from one of the leaves.

const LIST = "ul, ol, menu, [role=list], [role=menu], [role=listbox]";
const HEADING = "h1, h2, h3, h4, h5, h6, legend, caption, [role=heading], [class*=title i]";
const SMALLEST_PANEL = [80, 48];
const LARGEST_TITLED_SHARE = 0.6; // of the frame: what is larger is the page, not a panel on it
const TITLE_DEPTH = 56; // how far below a panel's top its title may end
const TITLE_GAP = 32; // and how far above a list

function titled(record, title) {
  return title ? { ...record, label: title.label, labelBox: title.labelBox, title } : record;
}

function findPanels(leavesIn, clips, popups) {
  const panels = [...clips.keys()]
    .filter((element) => popups.has(element) || (leavesIn.has(element) && isFramed(element)))
    .map((element) => ({ ...whole(element, clips), role: popups.has(element) ? "popup" : "panel" }))
    .filter(({ element, box }) => {
      const large = widthOf(box) >= SMALLEST_PANEL[0] && heightOf(box) >= SMALLEST_PANEL[1];
      return popups.has(element) || (large && leavesIn.get(element).length > 1);
    });
  // A heading is the title of the smallest panel that has something beneath it.
  const taken = new Set();
  const area = ({ clip }) => widthOf(clip) * heightOf(clip);
  return panels
    .sort((a, b) => area(a) - area(b))
    .map((panel) => {
      const title = panelTitle(panel, leavesIn.get(panel.element) ?? []);
      if (taken.has(title) || area(panel) > LARGEST_TITLED_SHARE * innerWidth * innerHeight) {
        return panel;
      }
      taken.add(title);
      return titled(panel, title);
    });
}

function panelTitle({ element, box }, leaves) {
  const first = leaves.find(({ label }) => label);
  if (!first || first.labelBox[3] > box[1] + TITLE_DEPTH) return null;
  const between = lineage(first.element).filter((e) => lineage(parentOf(e)).includes(element));
  const heads = leaves.some((leaf) => leaf.box[1] >= first.box[3]);
  return heads && between.some((e) => e.matches(HEADING)) ? first : null;
}

// Entries are numbered by the DOM, so that a list scrolled past its start is known to be.
function findLists(leaves, leavesIn, clips, look) {
  const lists = [...leavesIn.keys()].filter((e) => e.matches(LIST) && clips.has(e));
  return lists.flatMap((element) => {
    const list = { ...whole(element, clips), role: "list" };
    const title = listTitle(list, leaves, leavesIn);
    if (!title) return [];
    rowsOf(element).forEach((row, index) => {
      const controls = (leavesIn.get(row) ?? []).filter((l) => !["text", "image"].includes(l.role));
      const position = Number(row.ariaPosInSet) || index + 1;
      if (controls.length === 1)
        Object.assign(controls[0], { role: "entry", position, list: element });
    });
    return [withTitle(look(list), title)];
  });
}

// A list's title lies outside its element, but is a part of it to a reader.
function withTitle(list, title) {
  return {
    ...titled(list, title),
    box: unionOf([list.box, title.box]),
    clip: unionOf([list.clip, title.clip]),
    covers: [...list.covers, ...title.covers],
  };
}

function rowsOf(list) {
  const isRule = (row) => !row.textContent.trim() && row.getBoundingClientRect().height < 12;
  return childrenOf(list).filter(
    (row) => row instanceof Element && isRendered(row) && !isRule(row),
  );
}

// The words just over the list: its heading, or the control that opened it.
function listTitle({ element, box }, leaves, leavesIn) {
  const above = leaves.filter(({ label, box: other }) => {
    const gap = box[1] - other[3];
    return label && gap > -8 && gap < TITLE_GAP && other[0] < box[2] && other[2] > box[0];
  });
  const opener = above.filter(
    ({ element: { ariaExpanded, ariaHasPopup }, box: other }) =>
      ariaExpanded === "true" || (ariaHasPopup && Math.abs(other[0] - box[0]) < 4),
  );
  if (opener.length === 1) return opener[0];
  const wrapper = lineage(element).findLast((e) => leavesIn.get(e)[0] === leavesIn.get(element)[0]);
  const siblings = parentOf(wrapper) ? childrenOf(parentOf(wrapper)) : [];
  const before = siblings.slice(0, siblings.indexOf(wrapper)).findLast((e) => leavesIn.has(e));
  const words = (leavesIn.get(before) ?? []).filter(({ label }) => label);
  if (words.length !== 1 || !above.includes(words[0])) return null;
  const [title] = words;
  const isHeading = lineage(title.element).some((e) => e.matches(HEADING));
  const ownsList =
    parentOf(element).matches("li, details") && before === siblings.find((e) => leavesIn.has(e));
  return isHeading || ownsList || styleOf(title.element).fontWeight >= 600 ? title : null;
}
