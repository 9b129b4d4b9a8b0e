// The words and glyphs that are drawn, and the accessible name of a control that shows no words.

const ICON_FONT = /icon|symbols|awesome/i;
const PRIVATE_USE = /[\uE000-\uF8FF]/;
const ICON_CLASS = /(?:^|\s)(?:fa|bi|mdi|glyphicon|icon)-([a-z-]+)/g;

// Glyphs that anyone would call by one name, with what icon sets call them.
const PLAIN_ICONS = Object.entries({
  bell: /^bell$/,
  calendar: /^calendar(-alt)?$/,
  close: /^(close|times|xmark|x)$/,
  download: /^download$/,
  envelope: /^(envelope|mail|email)$/,
  eye: /^eye$/,
  "floppy disk": /^(save|floppy)$/,
  folder: /^folder$/,
  funnel: /^(filter|funnel)$/,
  gear: /^(cogs?|gear|settings)$/,
  house: /^(home|house)$/,
  "magnifying glass": /^(search|magnify|magnifying-glass)$/,
  minus: /^minus$/,
  padlock: /^lock$/,
  paperclip: /^paperclip$/,
  pencil: /^(pencil|pencil-alt|pen)$/,
  plus: /^(plus|add)$/,
  printer: /^(print|printer)$/,
  refresh: /^(refresh|sync|sync-alt)$/,
  scissors: /^(cut|scissors)$/,
  star: /^star$/,
  "trash can": /^(trash|trash-alt|trash-can)$/,
});

function isGlyph(element) {
  if (element.matches("img, svg, canvas, video")) return true;
  const style = styleOf(element);
  const before = getComputedStyle(element, "::before").content;
  const pictured = style.backgroundImage.startsWith("url") || style.maskImage.startsWith("url");
  const empty = !element.childElementCount && !element.textContent.trim();
  const ligature = ICON_FONT.test(style.fontFamily.split(",")[0]) && !element.childElementCount;
  return ligature || (empty && (pictured || PRIVATE_USE.test(before)));
}

// "" for a glyph that has no plain name.
function iconName(glyph) {
  const names = [
    ...[...(glyph.getAttribute("class") ?? "").matchAll(ICON_CLASS)].map((match) => match[1]),
    glyph.getAttribute("data-icon")?.split(":").at(-1),
    glyph.textContent.trim(),
  ];
  return PLAIN_ICONS.find(([, known]) => names.some((name) => known.test(name)))?.[0] ?? "";
}

// As the recipe's `hide` leaves an element.
const isWithheld = ({ style }) => style?.opacity === "0" && style.getPropertyPriority("opacity");

// The sources are those of the accessible name, in its order. A name may repeat what is withheld.
function accessibleName(control) {
  const ids = control.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const namers = ids.map((id) => control.getRootNode().getElementById(id)).filter(Boolean);
  const sources = [control, ...namers, ...(control.labels ?? [])];
  if (sources.some((e) => [...lineage(e), ...e.querySelectorAll("*")].some(isWithheld))) return null;
  const textOf = (elements) => [...elements].map((each) => each.textContent).join(" ");
  const inner = control.querySelector("[aria-label], [alt], [title]");
  return [
    textOf(namers),
    control.ariaLabel,
    textOf(control.labels ?? []),
    control.getAttribute("alt"),
    inner?.ariaLabel ?? inner?.getAttribute("alt"),
    textOf(control.querySelectorAll("svg title")),
    textOf(control.querySelectorAll(".sr-only, .visually-hidden")),
    control.getAttribute("title"),
    inner?.getAttribute("title"),
  ]
    .map((name) => name?.replace(/\s+/g, " ").trim())
    .find(Boolean);
}

function inItsCase(text, style) {
  const change = { uppercase: "toUpperCase", lowercase: "toLowerCase" }[style.textTransform];
  return change ? text[change]() : text;
}

// A piece of text as drawn: its words, their box, and the part of that which is not clipped.
function drawnText(node, clips) {
  const holder = lineage(parentOf(node)).find((e) => styleOf(e).display !== "contents");
  const style = styleOf(parentOf(node));
  if (!node.data.trim() || !clips.has(holder) || !alphaOf(style.color)) return null;
  if (ICON_FONT.test(style.fontFamily.split(",")[0])) return null;
  const range = document.createRange();
  range.selectNodeContents(node);
  const box = boxOf(range.getBoundingClientRect());
  const shown = overlapOf(box, clips.get(holder));
  return shown && { node, holder, box, shown, text: inItsCase(node.data, style) };
}

// Pieces that touch are one word, as where a part of it is in bold. Those far apart, as a badge or
// a shortcut is, are no phrase: the miner quotes no label with a bar in it.
function separator(before, after) {
  const gap = after[0] - before[2];
  if (after[1] >= before[3] || after[3] <= before[1] || gap > 2 * heightOf(before)) return " | ";
  return Math.abs(gap) < 1 ? "" : " ";
}

function joined(pieces) {
  const parts = pieces.map(
    ({ box, text }, i) => (i ? separator(pieces[i - 1].box, box) : "") + text,
  );
  return {
    label: parts.join("").replace(/\s+/g, " ").trim(),
    labelBox: unionOf(pieces.map(({ box }) => box)),
    cutShort: pieces.some(({ box, shown }) => widthOf(shown) < widthOf(box) - 2),
  };
}

// What a form control shows is no text node, so its place is worked out from its font.
function fieldText(field, box) {
  if (field.matches("[type=checkbox], [type=radio], [type=range], [type=color]")) return null;
  const style = styleOf(field);
  const isList = field.matches("select") && (field.multiple || field.size > 1);
  const options = isList ? field.options : field.selectedOptions;
  const value = options ? [...options].map(({ label }) => label).join(" ") : field.value;
  const text = value ? field.type !== "password" && value : field.placeholder;
  if (!text) return null;
  const label = inItsCase(text, style).replace(/\s+/g, " ").trim();
  if (isList || field.matches("textarea")) return { label, labelBox: box };
  pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const length = pen.measureText(label).width;
  const start = box[0] + field.clientLeft + parseFloat(style.paddingLeft);
  const room = box[2] - field.clientLeft - parseFloat(style.paddingRight) - start - length;
  const fromRight = style.textAlign === "right" || style.direction === "rtl";
  const left = start + room * (style.textAlign === "center" ? 0.5 : Number(fromRight));
  const middle = (box[1] + box[3]) / 2;
  const half = 0.6 * parseFloat(style.fontSize);
  return {
    label,
    labelBox: [left, middle - half, left + length, middle + half],
    cutShort: room < -2,
  };
}
