// The click viewer: its filters and keys, and which case is chosen.

const ZOOMS = ["", "target", "screen"];

class Viewer {
  constructor(data) {
    this.cases = new Cases(data);
    this.errorTypes = data.error_types;
    this.pixelsShown = data.pixels_shown;
    this.list = new CaseList($("#list"));
    for (const select of $$("#filters select")) this.offerChoices(select);
    $("#filters").oninput = ({ target }) =>
      changeState({ [target.name]: target.value, item: "", of: "", under: "" });
    for (const button of $$("[data-step]")) button.onclick = () => this.step(+button.dataset.step);
    for (const button of $$("[data-zoom]"))
      button.onclick = () => changeState({ zoom: button.dataset.zoom });
    addEventListener("keydown", (event) => this.onKey(event));
  }

  offerChoices(select) {
    const values = this.cases.valuesOf(select.name);
    if (["tag", "type", "outcome", "fault"].includes(select.name)) values.sort();
    const label = (value) =>
      select.name === "type" ? `${value}: ${this.errorTypes[value]}` : value;
    select.append(...values.map((value) => html("option", { value }, label(value))));
    const everyRowHasOne = ["model", "dataset", "condition", "action"].includes(select.name);
    select.hidden = values.length < (everyRowHasOne ? 2 : 1);
  }

  show(state) {
    for (const field of $$("#filters [name]")) {
      const isBeingTypedIn = field.matches("input:focus");
      if (!isBeingTypedIn) field.value = state[field.name] ?? "";
      field.classList.toggle("set", Boolean(state[field.name]));
    }
    for (const button of $$("[data-zoom]"))
      button.ariaPressed = button.dataset.zoom === (state.zoom ?? "");
    this.found = this.cases.matching(state);
    this.chosen = state.item
      ? (this.found.find(isAt(state)) ?? this.cases.all.find(isAt(state)))
      : this.found[0];
    const index = this.found.indexOf(this.chosen);
    $("#position").textContent =
      `${index < 0 ? "–" : formatCount(index + 1)} of ${formatCount(this.found.length)}`;
    $("#clear").hidden = !$("#filters .set");
    this.list.show(this.found, index, state);
    const nothing = state.item
      ? `This report has no item ${state.item}.`
      : "No item fits these filters.";
    const parts = this.chosen ? caseDetail(this, state) : [html("p", { class: "empty" }, nothing)];
    $("#detail").replaceChildren(...parts);
  }

  step(by) {
    const next = this.found[clamp(this.found.indexOf(this.chosen) + by, 0, this.found.length - 1)];
    if (!next) return;
    this.chosen = next; // a held key may repeat before the new address is shown
    changeState(addressOf(next));
  }

  onKey(event) {
    const { view, state } = currentRoute();
    if (view !== "clicks" || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("input")) {
      if (["Enter", "Escape"].includes(event.key)) event.target.blur();
      return;
    }
    const action = {
      j: () => this.step(1),
      k: () => this.step(-1),
      ArrowRight: () => this.step(1),
      ArrowLeft: () => this.step(-1),
      z: () => changeState({ zoom: ZOOMS[(ZOOMS.indexOf(state.zoom ?? "") + 1) % ZOOMS.length] }),
      "/": () => $("#filters input").focus(),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
