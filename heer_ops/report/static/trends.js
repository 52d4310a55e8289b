// The charts by day. Plotly is run only now, as it takes longer than all the rest of the page.
const TRENDS = [
  { key: "articles", title: "Volume", says: "Articles a day.", type: "bar", format: "," },
  { key: "promoted", title: "Promotions", says: "Relations that the model added to the graph.", type: "bar", format: "," },
  { key: "link_rate", title: "Link rate", says: "The share of mentions that the KG knows.", type: "scatter", format: ".2f" },
  { key: "epsilon", title: "Epsilon", says: "The estimated share of true relations that the KG records.", type: "scatter", format: ".2f" },
];

function drawTrend(chart, { key, type, format }, days) {
  const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  const x = days.map((day) => day.chunk);
  const trace = { type, x, y: days.map((day) => day[key]), mode: "lines+markers", marker: { color: colour("accent") }, hoverinfo: "x+y" };
  const layout = {
    margin: { t: 12, r: 12, b: 36, l: 48 },
    font: { family: "system-ui, sans-serif", color: colour("soft") },
    paper_bgcolor: colour("card"),
    plot_bgcolor: colour("card"),
    xaxis: { type: "date", showgrid: false, tickformat: "%-d %b", hoverformat: "%Y-%m-%d", dtick: Math.ceil(x.length / 8) * 864e5 },
    yaxis: { rangemode: "tozero", gridcolor: colour("line"), zerolinecolor: colour("line"), tickformat: format },
  };
  Plotly.newPlot(chart, [trace], layout, { displayModeBar: false, responsive: true });
}

function showTrends() {
  if (find("#trends").children.length) return;
  const [archive, ...later] = data.chunks;
  const days = later.filter((day) => day.pairs !== null);
  if (days.length) document.head.append(element("script", {}, find("#plotly").textContent));
  for (const trend of TRENDS) {
    const value = archive[trend.key];
    const before = value === null ? "" : ` The archive: ${trend.type === "bar" ? count(value) : value.toFixed(2)}.`;
    const chart = element("div", { class: "chart", role: "img", "aria-label": `${trend.title} by day; the page Checks has the figures` });
    const card = element("div", { class: "card" }, element("h2", {}, trend.title), element("p", { class: "soft" }, trend.says, before));
    find("#trends").append(card);
    card.append(days.length ? chart : element("p", {}, "No day is built yet."));
  }
  document.querySelectorAll(".chart").forEach((chart, place) => drawTrend(chart, TRENDS[place], days));
}
