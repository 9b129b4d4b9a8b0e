"use strict";

const byId = (id) => document.getElementById(id);
const study = JSON.parse(byId("study").textContent);
const { questions } = study;
const storageKey = `hitbox-judgements-${study.key}`;
const BOX_KEYS = ["a", "b"];

// An answer holds the keys that were pressed: `wellFormed` is y or n, `box` is a, b or c.
const state = restore() ?? { name: "", index: 0, answers: questions.map(() => ({})) };
const isComplete = (answer) => Boolean(answer.wellFormed && answer.box);

function restore() {
  try {
    return JSON.parse(localStorage.getItem(storageKey));
  } catch {
    return null;
  }
}

function remember() {
  try {
    localStorage.setItem(storageKey, JSON.stringify(state));
  } catch {
    notify("This browser keeps nothing over a reload: save the file before you leave.");
  }
}

function notify(text) {
  byId("notice").textContent = text;
}

function show() {
  const { instruction, screenshot, size, boxes } = questions[state.index];
  const answer = state.answers[state.index];
  const judged = state.answers.filter(isComplete).length;
  byId("progress").textContent = `Item ${state.index + 1} of ${questions.length}, ${judged} judged`;
  byId("instruction").textContent = instruction;
  byId("screenshot").src = study.screenshots[screenshot];
  byId("screen").style.setProperty("--aspect", size[0] / size[1]);
  byId("screen").style.setProperty("--width", `${size[0]}px`);
  // The boxes wait for the first answer: two candidates make any instruction look clear.
  byId("which-box").disabled = !answer.wellFormed;
  BOX_KEYS.forEach((key, i) => {
    const element = byId(`box-${key}`);
    element.hidden = !answer.wellFormed;
    element.classList.toggle(
      "first",
      boxes[i][0] + boxes[i][1] < boxes[1 - i][0] + boxes[1 - i][1],
    );
    place(element, boxes[i], size);
  });
  for (const button of document.querySelectorAll("fieldset button")) {
    button.ariaPressed = Object.values(answer).includes(button.dataset.key);
  }
  notify(judged === questions.length ? "All items are judged. Press S to save the file." : "");
}

function place(element, [x1, y1, x2, y2], [width, height]) {
  Object.assign(element.style, {
    left: `${(100 * x1) / width}%`,
    top: `${(100 * y1) / height}%`,
    width: `${(100 * (x2 - x1)) / width}%`,
    height: `${(100 * (y2 - y1)) / height}%`,
  });
}

function update(change) {
  change(state.answers[state.index]);
  show();
  remember();
}

function move(step) {
  update(() => (state.index = Math.max(0, Math.min(state.index + step, questions.length - 1))));
}

function sayWellFormed(key) {
  update((answer) => (answer.wellFormed = key));
}

function chooseBox(key) {
  update((answer) => {
    if (!answer.wellFormed) return;
    answer.box = key;
    const open = state.answers.flatMap((other, index) => (isComplete(other) ? [] : [index]));
    state.index = open.find((index) => index > state.index) ?? open[0] ?? state.index;
  });
}

function save() {
  const annotator = state.name.trim();
  if (!state.answers.some(isComplete)) return notify("Judge an item first.");
  if (!annotator) {
    byId("name").focus();
    return notify("Type your name, then press Enter and S.");
  }
  const lines = questions.flatMap(({ id, instruction, boxes }, index) => {
    const answer = state.answers[index];
    const box = boxes[BOX_KEYS.indexOf(answer.box)] ?? null;
    const line = { item_id: id, instruction, annotator, valid: answer.wellFormed === "y", box };
    return isComplete(answer) ? [`${JSON.stringify(line)}\n`] : [];
  });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(lines, { type: "application/x-ndjson" }));
  link.download = `${study.dataset}-${annotator}.jsonl`;
  link.click();
  notify(`Saved ${lines.length} of ${questions.length} items as ${link.download}.`);
}

const ACTIONS = new Map([
  ["y", sayWellFormed],
  ["n", sayWellFormed],
  ["a", chooseBox],
  ["b", chooseBox],
  ["c", chooseBox],
  ["s", save],
  ["z", () => byId("screen").classList.toggle("zoomed")],
  ["ArrowLeft", () => move(-1)],
  ["ArrowRight", () => move(1)],
]);

document.addEventListener("keydown", (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.target === byId("name")) {
    if (key === "Enter") event.target.blur();
  } else if (ACTIONS.has(key) && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    ACTIONS.get(key)(key);
  }
});
for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", () => ACTIONS.get(button.dataset.key)(button.dataset.key));
}
byId("name").value = state.name;
byId("name").addEventListener("input", (event) => update(() => (state.name = event.target.value)));
show();
