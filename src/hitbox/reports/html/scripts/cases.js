// A case is one item under one condition, with each model's answer.

const OUTCOME_SIGNS = { hit: "✓", miss: "✕", invalid: "?", error: "!" };
const FLIPS = ["lost", "gained"];

// For each filter, the values by which it finds an answer.
const FILTERS = {
  model: (answer) => [answer.model],
  dataset: (answer, item) => [item.dataset],
  condition: (answer) => [answer.condition],
  action: (answer, item) => [item.action ?? "click"],
  primitive: (answer, item) => [item.primitive],
  source: (answer, item) => [item.source],
  tag: (answer, item) => item.tags ?? [],
  target_size: (answer) => [answer.target_size],
  landing: (answer) => [answer.landing],
  outcome: (answer) => [answer.outcome],
  type: (answer) => [...(answer.error_types ?? "")],
  fault: (answer) => [answer.fault],
  flip: (answer) => [answer.flip],
  change: (answer, item) => [changeFromPlain(answer, item)],
};

function changeFromPlain(answer, item) {
  const plain = item.cases.get("plain")?.answers.find(({ model }) => model === answer.model);
  if (!plain || [plain, answer].some(({ outcome }) => outcome === "error")) return null;
  const [was, is] = [plain, answer].map(({ outcome }) => outcome === "hit");
  return was === is ? null : was ? "lost" : "gained";
}

// Each filter's wishes. An answer must meet every one, by any of its values. Tags of one facet,
// such as group:CAD and group:Dev, are one wish.
function wishesOf(state) {
  const tags = Map.groupBy(state.tag.filter(Boolean), (tag) => tag.match(/^[^:]*:?/)[0]);
  const others = Object.keys(FILTERS).filter((filter) => filter !== "tag" && state[filter]);
  return [
    ...others.map((filter) => [filter, [state[filter]]]),
    ...[...tags.values()].map((values) => ["tag", values]),
  ];
}

function searchedText(answer, item) {
  const calls = [answer, answer.before ?? {}].flatMap((each) => [each, ...(each.trace ?? [])]);
  const texts = [item.id, item.instruction, item.screenshot, ...calls.map(({ reply }) => reply)];
  return texts.join(" ").toLowerCase();
}

const pathOf = (answer) => answer.path ?? (answer.point ? [answer.point] : []);

// An imported log may not say how large a screenshot was: any frame will do that holds it all.
function inventFrame(item) {
  const answers = [...item.cases.values()].flatMap((each) => each.answers);
  const points = answers.flatMap((answer) => [answer, answer.before ?? {}].flatMap(pathOf));
  const corners = [item.target?.slice(2), item.to?.slice(2), ...points].filter(Boolean);
  const width = Math.max(1920, ...corners.flatMap(([x, y]) => [1.1 * x, (1.1 * y * 16) / 9]));
  Object.assign(item, { size: [width, (width * 9) / 16], sizeIsUnknown: true });
}

class Cases {
  constructor({ items, answers, prompts }) {
    this.prompts = prompts;
    for (const item of items) item.cases = new Map();
    // Beside drags, the summary's slices and links take an item's action for a tag.
    if (items.some((item) => item.action))
      for (const item of items) item.tags.push(`action:${item.action ?? "click"}`);
    this.hasSeveralDatasets = items.some((item) => item.dataset !== items[0].dataset);
    this.all = [];
    for (const answer of answers) {
      const item = items[answer.item];
      if (!item.cases.has(answer.condition)) {
        item.cases.set(answer.condition, { item, condition: answer.condition, answers: [] });
        this.all.push(item.cases.get(answer.condition));
      }
      item.cases.get(answer.condition).answers.push(answer);
    }
    for (const item of items.filter(({ size }) => !size[0])) inventFrame(item);
    const pairs = Map.groupBy(
      items.filter((item) => item.pair),
      (item) => JSON.stringify([item.dataset, item.pair]),
    );
    for (const twins of pairs.values()) {
      if (twins.length === 2) for (const item of twins) item.twins = twins;
    }
  }

  valuesOf(filter) {
    const values = new Set();
    for (const { item, answers } of this.all) {
      for (const answer of answers)
        for (const value of FILTERS[filter](answer, item)) values.add(value);
    }
    return [...values].filter(Boolean);
  }

  // Items that the baseline got right and this run did not come first, then the reverse.
  matching(state) {
    const wishes = wishesOf(state);
    const words = (state.q ?? "").toLowerCase().split(/\s+/).filter(Boolean);
    const found = { lost: [], gained: [], same: [] };
    for (const each of this.all) {
      const { item } = each;
      const answers = each.answers.filter(
        (answer) =>
          wishes.every(([filter, values]) =>
            FILTERS[filter](answer, item).some((value) => values.includes(value)),
          ) && words.every((word) => (answer.text ??= searchedText(answer, item)).includes(word)),
      );
      const flip = FLIPS.find((kind) => answers.some((answer) => answer.flip === kind));
      if (answers.length) found[flip ?? "same"].push(each);
    }
    return Object.values(found).flat();
  }

  promptOf(call, item) {
    return this.prompts[call.prompt]?.join(item.instruction);
  }
}

const addressOf = ({ item, condition }) => ({ item: item.id, of: item.dataset, under: condition });

// A link may leave out the dataset or the condition: the first case that fits is meant.
const isAt = (state) => (each) =>
  each.item.id === state.item &&
  each.item.dataset === (state.of ?? each.item.dataset) &&
  each.condition === (state.under ?? each.condition);

const answersShown = (each, state) =>
  each.answers.filter((answer) => !state.model || answer.model === state.model);

const outcomeSign = (outcome, title = outcome) =>
  html(
    "span",
    { class: `sign ${outcome}`, title, role: "img", "aria-label": title },
    OUTCOME_SIGNS[outcome],
  );
