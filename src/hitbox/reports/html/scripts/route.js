// The address holds the whole state, as in #clicks?outcome=miss&item=a-1, so any view has a link.

function currentRoute() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  const fields = new URLSearchParams(query);
  return { view, state: { ...Object.fromEntries(fields), tag: fields.getAll("tag") } };
}

function linkTo(view, state) {
  const fields = Object.entries(state).flatMap(([name, values]) =>
    [values].flat().map((value) => [name, value]),
  );
  const query = new URLSearchParams(fields.filter(([, value]) => value));
  return query.size ? `#${view}?${query}` : `#${view}`;
}

// Typing and stepping replace the address, so that Back leaves the viewer in one press.
function changeState(changes) {
  const { view, state } = currentRoute();
  location.replace(linkTo(view, { ...state, ...changes }));
  followRoute();
}

// The browser would restore a place while its view is still hidden, so each view keeps its own.
const places = new Map();
history.scrollRestoration = "manual";
addEventListener("beforeunload", () => (history.scrollRestoration = "auto"));

function showView(name) {
  const views = $$("[data-view]");
  const shown = views.find((view) => view.dataset.view === name) ?? views[0];
  if (shown.hidden) {
    const left = views.find((view) => !view.hidden);
    places.set(left, { top: scrollY, focused: $(":focus", left) });
    [left.hidden, shown.hidden] = [true, false];
    const { top = 0, focused } = places.get(shown) ?? {};
    focused?.focus({ preventScroll: true });
    scrollTo(0, top);
  }
  for (const tab of $$("[data-tab]")) {
    tab.ariaCurrent = tab.dataset.tab === shown.dataset.view ? "page" : null;
    if (tab.dataset.tab === name) tab.href = location.hash; // to come back to the same state
  }
  return shown;
}
