// The controls, images and runs of text in view. Each is a record with its DOM `element`.

const ROLES = Object.entries({
  toggle: "[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch]",
  tab: "[role=tab]",
  entry: "[role^=menuitem], [role=menu] > [aria-haspopup], [role=option], [role=treeitem]",
  button: "button, summary, [type=button], [type=submit], [type=reset], [role=button]",
  field: "input, select, textarea, [role=combobox], [role=textbox], [role=searchbox]",
  link: "a[href], [role=link]",
});
const FORM_CONTROL = "input, select, textarea";

const declaredRole = (element) => ROLES.find(([, selector]) => element.matches(selector))?.[0];

// An element that holds other controls is left out, so that no click has two meanings.
function findControls(elements) {
  const innermost = (found) => {
    const outer = new Set(found.flatMap((element) => lineage(parentOf(element))));
    return found.filter((element) => !outer.has(element));
  };
  const invitesClicks = (element) =>
    styleOf(element).cursor === "pointer" &&
    lineage(parentOf(element)).every((e) => styleOf(e).cursor !== "pointer" && !declaredRole(e));
  return innermost(elements.filter((element) => declaredRole(element) || invitesClicks(element)));
}

function findLeaves(nodes, clips) {
  const inView = nodes.filter((node) => clips.has(node));
  const contents = new Map(findControls(inView).map((e) => [e, { pieces: [], glyphs: [] }]));
  const leaves = [];
  const runsIn = new Map();
  let run = null;
  for (const node of nodes) {
    const piece = node instanceof Text && drawnText(node, clips);
    if (!piece && !clips.has(node)) continue;
    const content = contents.get(lineage(node).find((element) => contents.has(element)));
    const glyph = clips.has(node) && isGlyph(node);
    if (contents.has(node)) {
      leaves.push(() => control(node, content, clips));
      run = null;
    }
    if (content) {
      if (piece) content.pieces.push(piece);
      if (glyph) content.glyphs.push(node);
    } else if (glyph) {
      leaves.push(() => ({ ...whole(node, clips), role: "image", icon: iconName(node) }));
    } else if (piece) {
      const block = lineage(piece.holder).find((e) => styleOf(e).display !== "inline");
      if (run?.block !== block || node.previousElementSibling?.matches("br")) {
        const started = (run = { block, pieces: [] });
        runsIn.set(block, (runsIn.get(block) ?? 0) + 1);
        leaves.push(() => text(started, runsIn.get(block) > 1));
      }
      run.pieces.push(piece);
    }
  }
  return leaves.map((finish) => finish()); // only now does each have all of its pieces
}

function whole(element, clips) {
  return { element, box: extentOf(element), clip: clips.get(element) };
}

// A fragment, such as the "and" between two links, is not the name of anything.
function text({ block, pieces }, isFragment) {
  const { label, labelBox, cutShort } = joined(pieces);
  const element = pieces.length === 1 ? pieces[0].holder : block;
  const clip = unionOf(pieces.map(({ shown }) => shown));
  const unclear = cutShort || isFragment;
  return { element, role: "text", box: labelBox, clip, label, labelBox, unclear };
}

function control(element, { pieces, glyphs }, clips) {
  const record = whole(element, clips);
  const isField = element.matches(FORM_CONTROL);
  const words = isField ? fieldText(element, record.box) : pieces.length && joined(pieces);
  const role = declaredRole(element) ?? "button";
  const glyphBoxes = glyphs.map((glyph) => boxOf(glyph.getBoundingClientRect()));
  const unclear =
    words?.cutShort ||
    !(words || glyphs.length || isFramed(element)) || // nothing shows where it is
    element.getClientRects().length > 1 || // a link over two lines does not fill its box
    element.matches(":disabled, [aria-disabled=true], .disabled") ||
    (role === "link" && element.closest("h1, h2, h3, h4, h5, h6, caption")) || // seen as a heading
    (role === "toggle" && element.labels?.length > 0); // a click on its words is as good
  return {
    ...record,
    role: role === "link" && (isFramed(element) || !words) ? "button" : role,
    label: words?.label || null,
    labelBox: words ? words.labelBox : glyphs.length ? unionOf(glyphBoxes) : null,
    icon: glyphs.length === 1 ? iconName(glyphs[0]) : glyphs.length || !words ? "" : null,
    name: words ? null : accessibleName(element)?.toWellFormed() || null,
    unclear: Boolean(unclear),
  };
}
