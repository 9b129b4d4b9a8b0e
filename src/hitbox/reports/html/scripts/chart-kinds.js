// Each kind of chart that panels.py describes, as plotly's traces and layout.

const SYMBOLS = ["circle", "square", "diamond", "triangle-up", "cross", "x", "star", "hexagon"];
const NARROW = 450;
const MARGIN = { l: 8, r: 20, t: 12, b: 8 };
const STACK_STYLES = [
  ["hit", ""],
  ["distractor", "/"],
  ["miss", "x"],
  ["invalid", "."],
];

const themeColour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
const seriesColour = (index) => themeColour(`series-${index % SYMBOLS.length}`);
const seriesSymbol = (index) => SYMBOLS[index % SYMBOLS.length];

// Plotly reads a few HTML tags in any label, links among them, and TeX between dollar signs.
const plain = (text) => printable(text).replace(/[&<>$]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const shortened = (text, most) => plain(text.length > most ? `${text.slice(0, most - 1)}…` : text);
const countAt = (series, index) =>
  series.counts[index] ? `n = ${formatCount(series.counts[index])}` : "";

// Plotly breaks no lines, and would cut a long title off at both ends.
function wrapped(text, most) {
  const lines = text.match(new RegExp(`\\S.{0,${Math.round(most)}}(?=\\s|$)|\\S+`, "gs")) ?? [];
  return lines.map(plain).join("<br>");
}

function errorBars(values, intervals, color) {
  if (!intervals) return undefined;
  return {
    array: intervals.map((ends, index) => ends && ends[1] - values[index]),
    arrayminus: intervals.map((ends, index) => ends && values[index] - ends[0]),
    color,
    thickness: 1.3,
    width: 3,
  };
}

// One row for each label, by position: labels may repeat, or look like numbers or dates.
function rowTrace(chart, series) {
  return {
    name: plain(series.name),
    orientation: "h",
    x: series.values,
    y: [...chart.labels.keys()],
    meta: series.links,
    customdata: chart.labels.map((label, row) =>
      plain([label, series.name, countAt(series, row)].filter(Boolean).join(", ")),
    ),
    hovertemplate: "%{customdata}: %{x}<extra></extra>",
  };
}

function rowLayout(chart, rowHeight, room) {
  const ticktext = (chart.ticks ?? chart.labels).map((label) => shortened(label, room / 15));
  const range = [chart.labels.length - 0.5, -0.5];
  return {
    height: 95 + rowHeight * chart.labels.length,
    yaxis: { tickvals: [...chart.labels.keys()], ticktext, range, showgrid: false },
  };
}

// With one series to read, its values stand in a column on the right.
function valueColumn({ series }) {
  const [only, ...others] = series.filter(({ muted }) => !muted);
  if (others.length) return {};
  const place = { xref: "paper", x: 1, xanchor: "right", xshift: 44, showarrow: false };
  const annotations = only.texts.map((text, y) => ({ ...place, y, text }));
  return { annotations, margin: { ...MARGIN, r: 46 } };
}

function shareAxis(chart) {
  const title = { text: plain(chart.y_title), standoff: 8, font: { size: 12 } };
  return { title, tickformat: ",.3~%", hoverformat: ".1%" };
}

const CHART_KINDS = {
  bars: (chart, room) => ({
    traces: chart.series.map((series, index) => ({
      ...rowTrace(chart, series),
      type: "bar",
      marker: { color: series.muted ? themeColour("muted") : seriesColour(index) },
      error_x: errorBars(series.values, series.intervals, themeColour("ink")),
    })),
    layout: {
      ...rowLayout(chart, 16 + 15 * chart.series.length, room),
      bargap: 0.35,
      xaxis: { range: [0, 1.02] },
      ...valueColumn(chart),
    },
  }),

  dots: (chart, room) => ({
    traces: chart.series.map((series, index) => ({
      ...rowTrace(chart, series),
      mode: "markers",
      marker: { color: seriesColour(index), symbol: seriesSymbol(index), size: 9 },
      error_x: errorBars(series.values, series.intervals, seriesColour(index)),
    })),
    layout: { ...rowLayout(chart, 18 + 12 * chart.series.length, room), scattermode: "group" },
  }),

  stack: (chart, room) => ({
    traces: chart.series.map((series, index) => {
      const [name, shape] = STACK_STYLES[index];
      const pattern = {
        shape,
        size: 7,
        solidity: 0.15,
        fillmode: "overlay",
        fgcolor: themeColour("surface"),
      };
      return {
        ...rowTrace(chart, series),
        type: "bar",
        marker: { color: themeColour(name), pattern },
      };
    }),
    layout: {
      ...rowLayout(chart, 31, room),
      barmode: "stack",
      bargap: 0.35,
      xaxis: { range: [0, 1.02] },
    },
  }),

  scatter: (chart, room) => {
    const steps = Array.from({ length: 51 }, (_, step) => step / 50);
    const line = { color: themeColour("quiet"), dash: "dash", width: 1.3 };
    const square = {
      name: "accuracy²",
      mode: "lines",
      x: steps,
      y: steps.map((x) => x * x),
      line,
      hoverinfo: "skip",
    };
    const [{ across, values, links }] = chart.series;
    // Past the last colour the symbols shift by one, so that no two points look alike.
    const traces = chart.labels.map((label, index) => ({
      name: shortened(chart.ticks?.[index] ?? label, 30),
      customdata: [plain(label)],
      mode: "markers",
      x: [across[index]],
      y: [values[index]],
      meta: [links[index]],
      cliponaxis: false,
      marker: {
        color: seriesColour(index),
        symbol: seriesSymbol(index + Math.floor(index / SYMBOLS.length)),
        size: 10,
        opacity: 0.85,
      },
      hovertemplate: "%{customdata}: %{x}, %{y}<extra></extra>",
    }));
    const legendHeight = 20 * (traces.length + 1);
    return {
      traces: chart.squared ? [square, ...traces] : traces,
      layout: {
        height: room > NARROW ? Math.max(330, legendHeight + 70) : 300 + legendHeight,
        showlegend: true,
        legend: room > NARROW ? { x: 1.02, y: 1 } : { x: 0, y: 1, yanchor: "bottom" },
        xaxis: { rangemode: "tozero" },
        yaxis: { ...shareAxis(chart), rangemode: "tozero" },
      },
    };
  },

  lines: (chart) => ({
    traces: chart.series.map((series, index) => ({
      name: plain(series.name),
      mode: "lines+markers",
      x: series.across,
      y: series.values,
      meta: series.links,
      cliponaxis: false,
      line: { color: seriesColour(index), width: 2 },
      marker: { symbol: seriesSymbol(index), size: 7 },
      error_y: errorBars(series.values, series.intervals, seriesColour(index)),
      hovertemplate: "%{x}: %{y}<extra></extra>",
    })),
    layout: {
      height: 300,
      xaxis: { tickformat: ",d", hoverformat: ",d" },
      yaxis: { ...shareAxis(chart), range: [-0.02, 1.02] },
    },
  }),

  heatmap: (chart, room) => {
    const names = chart.series.map((series) => shortened(series.name, 24));
    const { height, yaxis } = rowLayout(chart, 40, room);
    const cells = (valueOf) =>
      chart.labels.map((_, row) => chart.series.map((series) => valueOf(series, row)));
    const trace = {
      type: "heatmap",
      z: cells((series, row) => series.values[row]),
      meta: cells((series, row) => series.links[row]),
      text: cells(countAt),
      customdata: chart.labels.map((label) => names.map((name) => `${plain(label)}, ${name}`)),
      zmin: 0,
      zmax: 1,
      colorscale: [
        [0, themeColour("wash")],
        [1, themeColour("heat")],
      ],
      textfont: { color: themeColour("ink"), size: 12 },
      showscale: false,
      xgap: 2,
      ygap: 2,
      texttemplate: "%{z:.0%}<br><span style='font-size:9px'>%{text}</span>",
      hovertemplate: "%{customdata}: %{z:.1%}, %{text}<extra></extra>",
    };
    const xaxis = {
      tickvals: [...names.keys()],
      ticktext: names,
      autotickangles: [0, -40],
      ticklabeloverflow: "allow",
      showgrid: false,
    };
    // On a phone it scrolls sideways, as a table does, or its figures would run together.
    const width = Math.max(room, 190 + 46 * names.length);
    const size = { width, height: height + 40 };
    return { traces: [trace], layout: { ...size, xaxis, yaxis, showlegend: false } };
  },
};
