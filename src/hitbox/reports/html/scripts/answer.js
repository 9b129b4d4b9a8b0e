// What one model was sent and said: the prompt, the raw reply, and a search method's calls.

function verbatim(title, text, open) {
  if (text == null) return null;
  const body = text ? html("pre", {}, text) : html("p", { class: "quiet" }, "empty");
  return html("details", { open: open ? "" : null }, html("summary", {}, title), body);
}

function traceStep(cases, item, step, index) {
  const targets = targetsOf(item).map((shape) => ({ ...shape, label: null }));
  const click = step.point && { kind: "step", point: step.point };
  const sizes = `${formatSize(sizeOf(step.region))}, sent at ${formatSize(step.sent_size)}`;
  const picture = html(
    "button",
    { class: "enlarge", "aria-label": `Enlarge call ${index + 1}`, "aria-expanded": "false" },
    stage(item, step.region, targets, [click].filter(Boolean)),
  );
  picture.onclick = () => {
    picture.ariaExpanded = picture.ariaExpanded !== "true";
    picture.scrollIntoView({ block: "nearest" });
  };
  return html(
    "li",
    {},
    picture,
    html(
      "p",
      {},
      html("b", {}, `${index + 1}. ${step.role} `),
      html("span", { class: "quiet" }, sizes),
    ),
    step.note && html("p", {}, step.note),
    verbatim("Reply", step.reply),
    verbatim("Prompt", cases.promptOf(step, item)),
  );
}

function rightAction({ point, path }) {
  if (path) return `dragged from ${formatPoint(path[0])} to ${formatPoint(path.at(-1))}`;
  return point ? `clicked ${formatPoint(point)}` : "said that nothing fits";
}

function factsOf(answer) {
  const facts = [
    answer.outcome === "hit" && rightAction(answer),
    answer.passed_over && `chosen over ${answer.passed_over.map(formatPoint).join(" and ")}`,
    answer.sent_size && `sent at ${formatSize(answer.sent_size)}`,
    answer.calls > 1 && `${answer.calls} calls`,
    answer.input_tokens != null &&
      `${formatCount(answer.input_tokens)} tokens in, ${formatCount(answer.output_tokens ?? 0)} out`,
    answer.seconds != null && `${answer.seconds.toFixed(2)} s`,
  ];
  return facts.filter(Boolean).join(" · ");
}

function answerCard(cases, item, answer, name, errorTypes) {
  const types = [...(answer.error_types ?? "")].map((letter) =>
    html("span", { class: "chip" }, `${letter}: ${errorTypes[letter] ?? "unknown type"}`),
  );
  const steps = answer.trace?.map((step, index) => traceStep(cases, item, step, index));
  return html(
    "section",
    { class: "answer" },
    html(
      "header",
      {},
      html(
        "span",
        { class: `badge ${answer.outcome}` },
        `${OUTCOME_SIGNS[answer.outcome]} ${answer.outcome}`,
      ),
      html("b", {}, name),
      answer.flip && html("span", { class: `badge ${answer.flip}` }, answer.flip),
      types,
      answer.fault && html("span", { class: "chip" }, answer.fault),
    ),
    answer.reason && html("p", { class: "reason" }, answer.reason),
    html("p", { class: "quiet facts" }, factsOf(answer)),
    verbatim("Reply", answer.reply, true),
    verbatim("Prompt", cases.promptOf(answer, item)),
    steps && html("ol", { class: "trace" }, steps),
  );
}
