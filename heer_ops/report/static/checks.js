// The results of the checks: the newest chunk's in full, and every chunk's warnings and failures.
function plainTable(headers, rows, numberColumns = []) {
  const cells = (tag, values) =>
    element("tr", {}, values.map((value, place) => element(tag, { class: numberColumns.includes(place) ? "number" : "" }, value)));
  return element("table", {}, element("thead", {}, cells("th", headers)), element("tbody", {}, rows.map((row) => cells("td", row))));
}

function checkRows() {
  return [...Map.groupBy(data.checks, (check) => check.name)].map(([name, checks]) => {
    const problems = checks.flatMap((check) => check.problems);
    return [inWords(name), count(checks.length), badge(problems.length ? "warning" : "passed"), problems.join("; ")];
  });
}

function chunkRow(chunk) {
  const counts = ["articles", "pairs", "promoted"].map((key) => (chunk[key] === null ? "" : count(chunk[key])));
  const shares = ["link_rate", "epsilon"].map((key) => chunk[key]?.toFixed(2) ?? "");
  return [chunk.chunk, badge(chunk.state), ...counts, ...shares, chunk.notes.join("; ")];
}

function showChecks() {
  const card = (title, table) => element("div", { class: "card" }, element("h2", {}, title), table);
  const headers = ["Chunk", "State", "Articles", "Pairs", "Promoted", "Link rate", "Epsilon", "Problems"];
  find("#checks").replaceChildren(
    card(`Checks of ${data.newest_chunk}`, plainTable(["Check", "Tables", "Result", "Problems"], checkRows(), [1])),
    card("Every chunk", plainTable(headers, data.chunks.toReversed().map(chunkRow), [2, 3, 4, 5, 6])),
  );
}

const nCurrentProblems = () => data.chunks.filter((chunk) => chunk.chunk === data.newest_chunk || chunk.state === "failed").flatMap((chunk) => chunk.notes).length;
