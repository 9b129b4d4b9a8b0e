// The questions, the keys, and the saved file.

const { questions } = study;
const sheets = new Sheets(study);
const isComplete = (answer) => Boolean(answer.wellFormed && answer.box);
const countJudged = (sheet) => sheet.answers.filter(isComplete).length;
let shown; // the index of the item in sight, which another tab may have moved on from
let zoom = 0;
let savesOnceNamed = false;

function notify(...parts) {
  byId("notice").replaceChildren(...parts);
}

function show() {
  const sheet = sheets.current;
  shown = sheet.index;
  const [question, answer, judged] = [questions[shown], sheet.answers[shown], countJudged(sheet)];
  byId("progress").textContent = `Item ${shown + 1} of ${questions.length}, ${judged} judged`;
  byId("instruction").textContent = question.instruction;
  // The boxes wait for the first answer: two candidates make any instruction look clear.
  byId("which-box").disabled = !answer.wellFormed;
  showScreen(question, answer.wellFormed);
  for (const button of document.querySelectorAll("fieldset button")) {
    button.ariaPressed = Object.values(answer).includes(button.dataset.key);
  }
  if (document.activeElement !== byId("name")) {
    byId("name").value = sheet.name;
    notify(judged === questions.length ? "All items are judged. Press S to save the file." : "");
  }
  if (!sheets.areKept)
    notify("This browser keeps nothing over a reload: save the file before you leave.");
  showZoom();
}

function showZoom(step = 0) {
  const zooms = zoomsOf(questions[shown], sheets.current.answers[shown].wellFormed);
  zoom = (Math.min(zoom, zooms.length - 1) + step) % zooms.length;
  zoomTo(questions[shown], zooms[zoom]);
}

function update(edit) {
  sheets.change((sheet) => {
    sheet.index = shown;
    edit(sheet, sheet.answers[shown]);
  });
  show();
}

function move(step) {
  update((sheet) => (sheet.index = Math.max(0, Math.min(shown + step, questions.length - 1))));
}

function sayWellFormed(key) {
  update((_, answer) => (answer.wellFormed = key));
}

function chooseBox(key) {
  update((sheet, answer) => {
    if (!answer.wellFormed) return;
    answer.box = key;
    const open = sheet.answers.flatMap((other, index) => (isComplete(other) ? [] : [index]));
    sheet.index = open.find((index) => index > shown) ?? open[0] ?? shown;
  });
}

// A first name claims the answers so far, and another name starts afresh. A button undoes either.
function takeName() {
  const [before, sheet, name] = [sheets.key, sheets.current, byId("name").value.trim()];
  const [oldName, judged] = [sheet.name.trim(), countJudged(sheet)];
  const isNew = sheets.open(name);
  const fresh = sheets.key;
  if (isNew && !oldName) sheets.swapWith(before);
  show();
  if (savesOnceNamed && name && sheets.key === before) save();
  else if (isNew && name && judged && oldName)
    offerSwap(`${oldName} keeps the ${judged} judged. `, "I only corrected my name", before);
  else if (isNew && name && judged)
    offerSwap(`The ${judged} judged so far are now yours. `, "They are not mine", fresh);
  savesOnceNamed = false;
}

function offerSwap(words, label, other) {
  const button = Object.assign(document.createElement("button"), { textContent: label });
  button.onclick = () => {
    sheets.swapWith(other);
    show();
  };
  notify(words, button);
}

function save() {
  sheets.read();
  const { name, answers } = sheets.current;
  const annotator = name.trim();
  if (!answers.some(isComplete)) return notify("Judge an item first.");
  if (!annotator) {
    byId("name").focus();
    savesOnceNamed = true;
    return notify("Type your name, then press Enter to save the file.");
  }
  const lines = questions.flatMap(({ id, instruction, boxes }, index) => {
    const answer = answers[index];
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
  ["z", () => showZoom(1)],
  ["ArrowLeft", () => move(-1)],
  ["ArrowRight", () => move(1)],
]);

document.addEventListener("keydown", (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.target === byId("name")) {
    if (key === "Enter" && !event.isComposing) event.target.blur();
  } else if (event.shiftKey && DIRECTIONS.has(key)) {
    event.preventDefault();
    pan(DIRECTIONS.get(key));
  } else if (ACTIONS.has(key) && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    ACTIONS.get(key)(key);
  }
});
for (const each of document.querySelectorAll("[data-key]")) {
  each.addEventListener("click", () => ACTIONS.get(each.dataset.key)(each.dataset.key));
}
byId("name").addEventListener("focus", () => notify("Type your name, then press Enter."));
// The field also loses the focus with its window, when the name may be half typed.
byId("name").addEventListener("blur", ({ target }) => {
  if (document.activeElement !== target) takeName();
});
addEventListener("storage", ({ key }) => {
  sheets.read();
  if (key === sheets.key) show();
});
show();
new ResizeObserver(() => showZoom()).observe(byId("pane"), { box: "border-box" });
