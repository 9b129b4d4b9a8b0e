// Drawing a chart in the colours of the page's theme, once it is in sight.

const AXIS_TITLE_LINE = 16;
const DARK = matchMedia("(prefers-color-scheme: dark)");

// Plotly's source lies in the page as text, so that nothing but a chart waits for it.
function plotly() {
  if (!window.Plotly) document.head.append(html("script", {}, $("#plotly").textContent));
  return window.Plotly;
}

function figureOf(node, width) {
  const chart = JSON.parse(node.dataset.chart);
  const links = JSON.parse(node.dataset.links);
  for (const [index, series] of chart.series.entries()) series.links = links[index];
  const { traces, layout } = CHART_KINDS[chart.kind](chart, width);
  const axis = {
    ticks: "",
    ticklabelstandoff: 6,
    automargin: true,
    fixedrange: true,
    zeroline: false,
    gridcolor: themeColour("line"),
  };
  const formats = chart.percent
    ? { tickformat: ",.3~%", hoverformat: ".1%" }
    : { hoverformat: ".2f" };
  const line = { color: themeColour("quiet"), dash: "dash", width: 1.3 };
  const reference = {
    type: "line",
    x0: chart.reference,
    x1: chart.reference,
    yref: "paper",
    y0: 0,
    y1: 1,
    line,
  };
  const title = wrapped(chart.x_title, width / 11);
  return {
    data: traces,
    layout: {
      width,
      showlegend: chart.series.length > 1,
      margin: MARGIN,
      legend: {
        orientation: "h",
        x: 1,
        xanchor: "right",
        y: 1,
        yanchor: "bottom",
        traceorder: "normal",
      },
      ...layout,
      height: layout.height + AXIS_TITLE_LINE * (title.split("<br>").length - 1),
      minreducedheight: 30, // Plotly's 64 would push the labels of one row out of the chart
      xaxis: {
        ...axis,
        ...formats,
        title: { text: title, standoff: 8, font: { size: 12 } },
        ...layout.xaxis,
      },
      yaxis: { ...axis, ...layout.yaxis },
      shapes: chart.reference == null ? [] : [reference],
      font: { family: getComputedStyle(node).fontFamily, size: 12, color: themeColour("ink") },
      paper_bgcolor: themeColour("surface"),
      plot_bgcolor: themeColour("surface"),
      hovermode: "closest",
    },
  };
}

// A trace's `meta` holds a link for each point: a heatmap's by row, and then by column.
const linkAt = ([{ data, pointIndex }]) =>
  [pointIndex].flat().reduce((links, index) => links?.[index], data.meta);

// Plotly looks for the mark under the mouse at most this often. Its own click event does not wait
// for that, so just after a move it names the mark that the mouse left, or does not come at all.
const HOVER_DELAY_MS = 50;

function followLink(node) {
  const link = node._hoverdata?.length && linkAt(node._hoverdata);
  if (link) location.hash = link;
}

// A chart takes its height before it is drawn, or what lies below would move from under the mouse.
function keepRoomForCharts() {
  const nodes = $$("main:not([hidden]) .chart").filter((node) => node.clientWidth);
  const heights = nodes.map((node) => figureOf(node, node.clientWidth).layout.height);
  for (const [index, node] of nodes.entries()) node.style.minHeight = `${heights[index]}px`;
}

async function drawChart(node) {
  const look = `${node.clientWidth}px ${DARK.matches ? "dark" : "light"}`;
  if (node.dataset.drawn === look) return; // to draw again would lose the mark under the mouse
  node.dataset.drawn = look;
  node.onclick = () => setTimeout(followLink, HOVER_DELAY_MS, node);
  const figure = figureOf(node, node.clientWidth);
  node.style.minHeight = `${figure.layout.height}px`;
  await plotly().react(node, { ...figure, config: { displayModeBar: false } });
  node.removeAllListeners("plotly_hover");
  node.on("plotly_hover", ({ points }) => node.classList.toggle("linked", Boolean(linkAt(points))));
}

// A chart is drawn as it comes into sight, and again when its width or the theme changes.
function watchCharts(nodes) {
  const sight = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        sight.unobserve(target);
        // One at a time, so that the page answers in between. Its view may be hidden by then.
        setTimeout(() => (target.clientWidth ? drawChart(target) : sight.observe(target)));
      }
    },
    { rootMargin: "200px" },
  );
  const drawAgain = () => nodes.forEach((node) => sight.observe(node));
  const widths = new ResizeObserver(drawAgain); // a scroll bar that appears takes room too
  for (const node of nodes) widths.observe(node);
  addEventListener("resize", keepRoomForCharts);
  addEventListener("beforeprint", () =>
    nodes.filter((node) => node.clientWidth).forEach(drawChart),
  );
  DARK.onchange = drawAgain;
}
