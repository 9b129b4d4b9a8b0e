// The list of cases. Only the lines in sight exist, so its length costs nothing.

const LINE_HEIGHT = 54;
const SPARE_LINES = 8;
const MOST_SIGNS = 4;

function caseLine(each, state, isChosen, namesDataset) {
  const answers = answersShown(each, state);
  const hits = answers.filter((answer) => answer.outcome === "hit").length;
  const signs =
    answers.length > MOST_SIGNS
      ? html("span", { class: "tally", title: "models that hit" }, `${hits}/${answers.length}`)
      : answers.map((answer) => outcomeSign(answer.outcome, `${answer.model}: ${answer.outcome}`));
  const flips = FLIPS.filter((flip) => answers.some((answer) => answer.flip === flip));
  return html(
    "a",
    {
      href: linkTo("clicks", { ...state, ...addressOf(each) }),
      "aria-current": isChosen ? "true" : null,
      tabindex: -1, // lines come and go, so the list itself takes the focus
    },
    html("span", { class: "signs" }, signs),
    html(
      "span",
      { class: "words" },
      html("span", { dir: "auto" }, each.item.instruction),
      html(
        "small",
        {},
        namesDataset && `${each.item.dataset} · `,
        each.item.id,
        each.condition !== "plain" && ` · ${each.condition}`,
        !each.item.target && " · nothing fits",
      ),
    ),
    flips.map((flip) => html("span", { class: `badge ${flip}` }, flip)),
  );
}

class CaseList {
  constructor(node, hasSeveralDatasets) {
    Object.assign(this, { node, hasSeveralDatasets });
    node.style.setProperty("--line-height", `${LINE_HEIGHT}px`);
    // A click is lost if its line is replaced between the press and the release.
    node.onscroll = () => this.firstLine() === this.first || this.draw();
  }

  show(cases, index, state) {
    Object.assign(this, { cases, index, state });
    const { node } = this;
    node.firstElementChild.style.height = `${cases.length * LINE_HEIGHT}px`;
    const top = Math.max(index, 0) * LINE_HEIGHT;
    const room = node.clientHeight - LINE_HEIGHT;
    if (top < node.scrollTop || top > node.scrollTop + room) node.scrollTop = top - room / 2;
    this.draw();
  }

  firstLine() {
    return Math.max(Math.floor(this.node.scrollTop / LINE_HEIGHT) - SPARE_LINES, 0);
  }

  draw() {
    const first = (this.first = this.firstLine());
    const end = first + Math.ceil(screen.height / LINE_HEIGHT) + 2 * SPARE_LINES;
    const namesDataset = this.hasSeveralDatasets && !this.state.dataset;
    const lines = this.cases
      .slice(first, end)
      .map((each, at) => caseLine(each, this.state, first + at === this.index, namesDataset));
    this.node.firstElementChild.style.paddingTop = `${first * LINE_HEIGHT}px`;
    this.node.firstElementChild.replaceChildren(...lines);
  }
}
