// Saving a table as CSV and a chart as SVG. Away from the page, each must say what it shows.

const LONGEST_NAME_PART = 70;
const NARROWEST_SAVED_CHART = 640;
const TITLE_LINE = 20;

function describe(button) {
  const section = button.closest("[data-about]");
  const about = Object.entries(JSON.parse(section.dataset.about)).filter(([, value]) => value);
  const { name, doubts } = button.closest("[data-name]").dataset;
  const subject = about.map(([, value]) => value).join(", ") || $("h2", section).textContent;
  return { about, subject, doubts, title: doubts ? name.replace(` (${doubts})`, "") : name };
}

function stemOf(button) {
  const { subject, title } = describe(button);
  const parts = [subject, title].map((text) => [...text].slice(0, LONGEST_NAME_PART).join(""));
  return `${parts}`.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{N}.]*/gu).join("-");
}

// Those that would share a name are numbered, in the order of the page.
function download(button, href) {
  const [stem, kind] = [stemOf(button), button.dataset.save];
  const place = $$(`[data-save=${kind}]`)
    .filter((other) => stemOf(other) === stem)
    .indexOf(button);
  html("a", { download: `${stem}${place ? `_${place + 1}` : ""}.${kind}`, href }).click();
}

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
function csvField(text) {
  const isHarmless = /^(-|[+-]?[\d.]+(e[+-]?\d+)?%?)$/.test(text);
  const safe = !isHarmless && /^\s*[=+\-@＝＋－＠]/.test(text) ? `'${text}` : text;
  return `"${safe.replaceAll('"', '""')}"`;
}

function saveTable(button) {
  const { about, title, doubts } = describe(button);
  const rows = $$("tr", button.closest("[data-name]")).map((row) =>
    [...row.cells].map((cell) => cell.textContent.trim()),
  );
  // A CSV file has no title, so that goes in columns, which keep the file a plain table.
  const added = [["table", title], ...about.filter(([name]) => !rows[0].includes(name))];
  if (doubts) added.push(["caveat", doubts]);
  const lines = rows.map((cells, index) =>
    [...cells, ...added.map(([name, value]) => (index ? value : name))]
      .map((cell) => csvField(printable(cell)))
      .join(","),
  );
  const file = new Blob(["\ufeff", lines.join("\r\n"), "\r\n"], { type: "text/csv" });
  download(button, URL.createObjectURL(file));
}

async function saveChart(button) {
  const { about, title, subject } = describe(button);
  const chart = $(".chart", button.closest("figure"));
  const { data, layout } = figureOf(chart, Math.max(chart.clientWidth, NARROWEST_SAVED_CHART));
  const { width } = layout;
  const named = about.map((pair) => pair.join(": ")).join(", ") || subject;
  const text = `<b>${wrapped(title, width / 9)}</b><br>${wrapped(named, width / 9)}`;
  const room = TITLE_LINE * (text.split("<br>").length + (layout.showlegend ? 2 : 1));
  const height = layout.height + room;
  const place = { x: 0, y: 1 - TITLE_LINE / height, xanchor: "left", pad: { l: 8 } };
  layout.title = { text, font: { size: 14 }, ...place };
  layout.margin = { ...layout.margin, t: room };
  download(button, await plotly().toImage({ data, layout }, { format: "svg", width, height }));
}
