// Saving a table as CSV and a chart as SVG.

function download(name, href) {
  html("a", { download: name.replace(/[^\p{L}\p{N}.]+/gu, "-").toLowerCase(), href }).click();
}

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
function csvField(text) {
  const isNumber = /^[+-]?[\d.]+(e[+-]?\d+)?%?$/.test(text);
  const safe = !isNumber && /^\s*[=+\-@＝＋－＠]/.test(text) ? `'${text}` : text;
  return `"${safe.replaceAll('"', '""')}"`;
}

function saveTable(button) {
  const table = button.closest("[data-name]");
  const { doubts } = table.dataset;
  const lines = $$("tr", table).map((row, index) => {
    const cells = [...row.cells].map((cell) => cell.textContent.trim());
    // The page has a table's doubts in its title, which a CSV file lacks.
    if (doubts) cells.push(index ? doubts : "caveat");
    return cells.map((cell) => csvField(printable(cell))).join(",");
  });
  const file = new Blob(["\ufeff", lines.join("\r\n"), "\r\n"], { type: "text/csv" });
  download(`${table.dataset.name}.csv`, URL.createObjectURL(file));
}

async function saveChart(button) {
  const figure = button.closest("figure");
  const chart = $(".chart", figure);
  await drawChart(chart);
  const size = { width: chart.clientWidth, height: chart.clientHeight };
  download(`${figure.dataset.name}.svg`, await Plotly.toImage(chart, { format: "svg", ...size }));
}
