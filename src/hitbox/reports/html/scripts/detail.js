// The chosen case, with its twin beside it.

const MOST_NAMED_CLICKS = 2; // more are numbered, or their names would cover the screenshot
const LONGEST_NAME = 20; // and so would a longer one

// Each answer, followed by the baseline's, with what to call it in the list and on the screenshot.
function namedAnswers(each, state) {
  const answers = answersShown(each, state);
  const isLong = answers.some(({ model }) => model.length > LONGEST_NAME);
  const named = answers.flatMap((answer) => [
    { answer, name: answer.model, short: isLong ? "model" : answer.model, kind: answer.outcome },
    ...(answer.before
      ? [
          {
            answer: answer.before,
            name: `baseline: ${answer.before.model}`,
            short: "baseline",
            kind: `${answer.before.outcome} before`,
          },
        ]
      : []),
  ]);
  if (named.length <= MOST_NAMED_CLICKS && !(isLong && answers.length > 1)) return named;
  return named.map((entry, index) => ({
    ...entry,
    name: `${index + 1}. ${entry.name}`,
    short: `${index + 1}`,
  }));
}

// Several models' crops would make a tangle, and each is in its own answer below.
function cropsOf(item, answers) {
  if (answers.length !== 1) return [];
  const calls = answers[0].trace ?? answers;
  const crops = Map.groupBy(calls.keys(), (index) => `${calls[index].region ?? wholeOf(item)}`);
  crops.delete(`${wholeOf(item)}`);
  const shapes = [...crops.values()].map((indexes) => ({
    kind: "crop",
    box: calls[indexes[0]].region,
    label: `call ${indexes.map((index) => index + 1).join(", ")}`,
  }));
  return shapes.filter(({ box }) => box[0] >= 0); // a border lies beyond the screenshot
}

function shapesOf(item, answers) {
  const marks = Object.entries(answers.find((answer) => answer.marks)?.marks ?? {});
  const markOn = (box) => marks.find(([, marked]) => `${marked}` === `${box}`)?.[0];
  const neighbours = ["anchor", "distractor"]
    .filter((kind) => item[kind])
    .map((kind) => ({ kind, box: item[kind], label: kind }));
  const own = [...neighbours, ...bannedOf(item), ...targetsOf(item)].map((shape) =>
    markOn(shape.box) ? { ...shape, label: `${shape.label}, mark ${markOn(shape.box)}` } : shape,
  );
  const otherMarks = marks
    .filter(([, box]) => !own.some((shape) => `${shape.box}` === `${box}`))
    .map(([label, box]) => ({ kind: "mark", box, label }));
  return [...cropsOf(item, answers), ...otherMarks, ...own];
}

// A tiny target is shown closer than usual, or its outline would cover it.
function closestTo(targets) {
  const side = Math.max(...targets.flatMap(sizeOf));
  return clamp(14 * side, NARROWEST_ZOOM / 3, NARROWEST_ZOOM);
}

// Twins share one view unless it is zoomed to the target, so that the eye can compare them.
function viewOf(each, shown, state) {
  const { item } = each;
  if (state.zoom === "screen") return wholeOf(item);
  const targets = targetsOf(item).map(({ box }) => box);
  if (state.zoom === "target") return viewAround(item, targets, closestTo(targets));
  // Only the whole screen shows that nothing on it fits.
  if (!item.target) return wholeOf(item);
  const boxes = shown
    .filter((other) => other.item.screenshot === item.screenshot)
    .flatMap((other) => {
      const answers = namedAnswers(other, state).map(({ answer }) => answer);
      const points = answers.flatMap(pathOf).map((point) => [...point, ...point]);
      return [...shapesOf(other.item, answers).map(({ box }) => box), ...points];
    });
  return viewAround(item, boxes);
}

// Hits share one label, since several would bury the target.
function clicksOf(named) {
  const clicked = named.filter(({ answer }) => answer.point);
  const groups = Map.groupBy(clicked, ({ answer }) =>
    answer.outcome === "hit" ? "hit" : `${pathOf(answer)}`,
  );
  return [...groups.values()].flatMap((group) => {
    const label = `${OUTCOME_SIGNS[group[0].answer.outcome]} ${group.map(({ short }) => short).join(", ")}`;
    return group.map(({ answer, kind }, index) => ({
      kind,
      point: answer.point,
      path: answer.path,
      label: index ? null : label,
    }));
  });
}

// The words in which an item differs from its twin are marked.
function instructionOf(item) {
  const twin = item.twins?.find((other) => other !== item) ?? item;
  const wordsOf = ({ instruction }) => instruction.split(/([\p{L}\p{N}]+)/u);
  const shared = new Set(wordsOf(twin));
  return wordsOf(item).map((part, index) =>
    index % 2 && !shared.has(part) ? html("mark", {}, part) : part,
  );
}

function casePanel(viewer, each, shown, state) {
  const { item } = each;
  const named = namedAnswers(each, state);
  const view = viewOf(each, shown, state);
  const part = formatSize(sizeOf(view).map(Math.round));
  const whole = formatSize(item.size);
  const isChosen = each === viewer.chosen;
  const isAlone = shown.length === 1 && !named.some(({ answer }) => answer.trace);
  const link = linkTo("clicks", { ...state, ...addressOf(each) });
  return html(
    "article",
    { class: `case ${isChosen ? "chosen" : "twin"} ${isAlone ? "alone" : ""}` },
    html(
      "header",
      {},
      html(
        "p",
        { class: "quiet" },
        !isChosen && "twin: ",
        html("a", { href: link, title: "Link to this item" }, item.id),
        item.relation && ` · ${item.relation}`,
      ),
      html("h3", { dir: "auto" }, instructionOf(item)),
      !item.target &&
        html("p", { class: "quiet" }, "Nothing on the screen fits: the right answer says so."),
    ),
    stage(
      item,
      view,
      shapesOf(
        item,
        named.map(({ answer }) => answer),
      ),
      clicksOf(named),
    ),
    html(
      "p",
      { class: "quiet caption" },
      item.image
        ? html("a", { href: item.image, target: "_blank" }, item.screenshot)
        : item.screenshot,
      ` · ${item.sizeIsUnknown ? "size unknown" : part === whole ? whole : `${part} of ${whole}`}`,
      dragLegend(item, named),
    ),
    html(
      "div",
      { class: "answers" },
      named.map(({ answer, name }) =>
        answerCard(viewer.cases, item, answer, name, viewer.errorTypes),
      ),
    ),
  );
}

function conditionLinks({ item, condition }, state) {
  if (item.cases.size < 2) return null;
  const links = [...item.cases.values()].map((other) =>
    html(
      "a",
      {
        class: "chip",
        href: linkTo("clicks", {
          ...state,
          ...addressOf(other),
          condition: state.condition && other.condition,
        }),
        "aria-current": other.condition === condition ? "true" : null,
      },
      answersShown(other, state).map((answer) => outcomeSign(answer.outcome)),
      other.condition,
    ),
  );
  return html(
    "nav",
    { class: "conditions", "aria-label": "This item under each condition" },
    links,
  );
}

function caseDetail(viewer, state) {
  const { item, condition } = viewer.chosen;
  const shown = (item.twins ?? [item]).map((twin) => twin.cases.get(condition)).filter(Boolean);
  const about = [item.dataset, item.primitive, item.source, ...(item.tags ?? [])].filter(Boolean);
  const pixels = viewer.pixelsShown[condition];
  return [
    conditionLinks(viewer.chosen, state),
    pixels && html("p", { class: "notice", role: "note" }, pixels),
    html(
      "div",
      { class: "cases" },
      shown.map((each) => casePanel(viewer, each, shown, state)),
    ),
    html("p", { class: "quiet about" }, about.join(" · ")),
  ].filter(Boolean);
}
