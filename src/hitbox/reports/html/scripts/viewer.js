// The click viewer: its filters and keys, and which case is chosen.

const ZOOMS = ["", "target", "screen"];
const SCROLL_KEYS = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End", " "];
const QUARTILES = { q1: "smallest", q2: "small", q3: "large", q4: "largest" };
const NO_ITEM = { item: "", of: "", under: "" };

class Viewer {
  constructor(data) {
    this.cases = new Cases(data);
    this.errorTypes = data.error_types;
    this.pixelsShown = data.pixels_shown;
    this.list = new CaseList($("#list"), this.cases.hasSeveralDatasets);
    $("#list").onclick = () => $("#detail").focus({ preventScroll: true });
    for (const select of $$("#filters select")) this.offerChoices(select);
    $("#filters").oninput = ({ target: { name, value } }) => {
      const tags = value ? [...new Set([...currentRoute().state.tag, value])] : [];
      changeState({ [name]: name === "tag" ? tags : value, ...NO_ITEM });
    };
    // A closed list would choose, and so add, each tag that the arrow keys pass.
    $("#filters [name=tag]").onkeydown = (event) => {
      if (!["ArrowUp", "ArrowDown"].includes(event.key) || !event.target.showPicker) return;
      event.preventDefault();
      event.target.showPicker();
    };
    for (const button of $$("[data-step]")) button.onclick = () => this.step(+button.dataset.step);
    for (const button of $$("[data-zoom]"))
      button.onclick = () => changeState({ zoom: button.dataset.zoom });
    addEventListener("keydown", (event) => this.onKey(event));
  }

  offerChoices(select) {
    const values = this.cases.valuesOf(select.name);
    if (["tag", "type", "target_size", "outcome", "fault"].includes(select.name)) values.sort();
    select.append(...values.map((value) => this.choice(select, value)));
    const everyRowHasOne = ["model", "dataset", "condition", "action", "source"].includes(select.name);
    select.hidden = values.length < (everyRowHasOne ? 2 : 1);
  }

  choice(select, value) {
    const meanings = { type: this.errorTypes, target_size: QUARTILES }[select.name];
    return html("option", { value }, meanings?.[value] ? `${value}: ${meanings[value]}` : value);
  }

  showControls(state) {
    for (const field of $$("#filters [name]")) {
      const isBeingTypedIn = field.matches("input:focus");
      const value = [state[field.name]].flat().at(-1) ?? "";
      if (!isBeingTypedIn) field.value = value;
      // A link may ask for what no row has. The filter must show why the list is empty.
      if (field.selectedIndex < 0) {
        field.append(this.choice(field, value));
        Object.assign(field, { value, hidden: false });
      }
      field.classList.toggle("set", Boolean(value));
    }
    $("#tags").replaceChildren(...state.tag.map((tag) => tagChip(tag, state)));
    for (const button of $$("[data-zoom]"))
      button.ariaPressed = button.dataset.zoom === (state.zoom ?? "");
    $("#clear").hidden = !$("#filters .set");
  }

  show(state) {
    this.showControls(state);
    this.found = this.cases.matching(state);
    this.chosen = state.item
      ? (this.found.find(isAt(state)) ?? this.cases.all.find(isAt(state)))
      : this.found[0];
    const index = this.found.indexOf(this.chosen);
    $("#position").textContent =
      `${index < 0 ? "–" : formatCount(index + 1)} of ${formatCount(this.found.length)}`;
    this.list.show(this.found, this.place(), state);
    this.showDetail(state);
  }

  showDetail(state) {
    const pane = $("#detail");
    const nothing = state.item
      ? `This report has no item ${state.item}.`
      : "No item fits these filters.";
    const parts = this.chosen ? caseDetail(this, state) : [html("p", { class: "empty" }, nothing)];
    if (pane.contains(document.activeElement)) pane.focus({ preventScroll: true });
    pane.replaceChildren(...parts);
    if (this.chosen === this.drawn) return;
    this.drawn = this.chosen;
    pane.scrollTop = 0;
    $(".tools").scrollIntoView({ block: "nearest" }); // in a narrow window, the whole page scrolls
  }

  // A twin that the filters leave out stands at the place of the one that they let through.
  place() {
    const { item, condition } = this.chosen ?? {};
    const twins = (item?.twins ?? []).map((twin) => twin.cases.get(condition));
    const places = [this.chosen, ...twins].map((each) => this.found.indexOf(each));
    return places.find((index) => index >= 0) ?? -1;
  }

  step(by) {
    const next = this.found[clamp(this.place() + by, 0, this.found.length - 1)];
    if (next) changeState(addressOf(next));
  }

  onKey(event) {
    const { view, state } = currentRoute();
    if (view !== "clicks" || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("input")) {
      if (["Enter", "Escape"].includes(event.key)) event.target.blur();
      return;
    }
    const action = {
      ...(event.target.id === "list" && {
        ArrowDown: () => this.step(1),
        ArrowUp: () => this.step(-1),
      }),
      j: () => this.step(1),
      k: () => this.step(-1),
      ArrowRight: () => this.step(1),
      ArrowLeft: () => this.step(-1),
      z: () => changeState({ zoom: ZOOMS[(ZOOMS.indexOf(state.zoom ?? "") + 1) % ZOOMS.length] }),
      "/": () => $("#filters input").focus(),
    }[event.key];
    if (action) {
      event.preventDefault();
      action();
    } else if (SCROLL_KEYS.includes(event.key)) {
      const ownsKey = `#detail, #list, select${event.key === " " ? ", button" : ""}`;
      if (!event.target.closest(ownsKey)) $("#detail").focus({ preventScroll: true });
    }
  }
}

function tagChip(tag, state) {
  const others = state.tag.filter((other) => other !== tag);
  const href = linkTo("clicks", { ...state, ...NO_ITEM, tag: others });
  return html("a", { class: "chip set", href, "aria-label": `Remove ${tag}` }, `${tag} ✕`);
}
