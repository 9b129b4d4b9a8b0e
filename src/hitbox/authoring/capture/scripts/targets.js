// Where a click is right for an element that a recipe's selector has found.

const LABEL_GAP = 24; // the widest between a checkbox and its own words
const ONE_ACTION = "a[href], [role=button], [role=link], [role=tab], [role^=menuitem]";

const isToggle = (element) => element && declaredRole(element) === "toggle";

// Each target is null if it is out of view. Hidden elements are left out.
function targetsOf(nodes, clips) {
  // An XPath can find text, and `nth=0` alone finds the document.
  const elements = nodes.map((n) => (n instanceof Element ? n : parentOf(n))).filter(Boolean);
  // A styled checkbox is hidden, and its label is drawn in its place.
  const drawnAs = (e) => (isToggle(e) && !clips.has(e) && e.labels?.[0]) || e;
  const isDrawn = (element) => isRendered(element) && element.getClientRects().length;
  const drawn = elements.map(drawnAs).filter(isDrawn);
  return [...new Set(drawn.map((element) => widened(element, clips)))].map((element) => {
    if (!clips.has(element)) return null;
    const record = { ...whole(element, clips), role: "button", clip: withItsLabel(element, clips) };
    const icon = element.matches(FORM_CONTROL) || hasWords(element, clips) ? null : "";
    return { ...record, icon, lines: linesOf(element) };
  });
}

// `text=Save` finds the words in a button, but a click anywhere on the button is right. A glyph
// beside words may have an action of its own, as the cross on a tab has.
function widened(element, clips) {
  const chain = lineage(element);
  const saysTheSame = (outer) => outer.textContent.trim() === element.textContent.trim();
  const control = chain.find((e) => declaredRole(e) || e.matches("label"));
  if (control && (saysTheSame(control) || control.matches("button"))) return control;
  if (!hasWords(element, clips)) return element;
  if (control?.matches(ONE_ACTION)) return control;
  return chain.findLast((e) => styleOf(e).cursor === "pointer" && saysTheSame(e)) ?? element;
}

// A click on the words beside a checkbox is as good as one on its box.
function withItsLabel(element, clips) {
  const others = isToggle(element) ? (element.labels ?? []) : [element.control].filter(isToggle);
  const parts = [element, ...others].map((each) => clips.get(each)).filter(Boolean);
  const all = unionOf(parts);
  const adjoin = widthOf(all) < parts.reduce((sum, part) => sum + widthOf(part), LABEL_GAP);
  const inLine = heightOf(all) < 1.5 * Math.max(...parts.map(heightOf));
  return adjoin && inLine ? all : parts[0];
}

// A link that wraps does not fill its box. Anything on one line gives no lines.
function linesOf(element) {
  const lines = [...element.getClientRects()].map(boxOf).filter((l) => widthOf(l) && heightOf(l));
  const wraps = lines.some((line) => line[1] > lines[0][1] + heightOf(lines[0]) / 2);
  return wraps && !element.querySelector("img, div, p") ? lines : [];
}

function hasWords(node, clips) {
  if (node instanceof Text) return /[\p{L}\p{N}]/u.test(drawnText(node, clips)?.text ?? "");
  return childrenOf(node).some((child) => hasWords(child, clips));
}
