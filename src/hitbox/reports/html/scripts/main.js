// Start-up. The viewer's data is read, and charts are drawn, only once they are looked at.

let viewer, followed;

function followRoute() {
  if (location.hash === followed) return;
  followed = location.hash;
  const { view, state } = currentRoute();
  if (showView(view).dataset.view !== "clicks") return keepRoomForCharts();
  viewer ??= new Viewer(readData("clicks-data"));
  viewer.show(state);
}

addEventListener("hashchange", followRoute);
// A key can overtake the hashchange of a link, and would then act on the list that was left.
addEventListener("keydown", followRoute, { capture: true });
followRoute();

addEventListener("click", ({ target }) => {
  const save = { csv: saveTable, svg: saveChart }[target.dataset.save];
  save?.(target);
});

addEventListener("DOMContentLoaded", () => watchCharts($$(".chart")));
