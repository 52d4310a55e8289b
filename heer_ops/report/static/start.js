// Wires the controls and the keys, and shows the first view.
function showPage(name) {
  for (const tab of document.querySelectorAll("[role=tab]")) {
    tab.ariaSelected = tab.dataset.page === name;
    document.getElementById(tab.dataset.page).hidden = tab.dataset.page !== name;
  }
  ({ trends: showTrends, checks: showChecks })[name]?.();
}

function showGroup({ scope, status }) {
  find("#filters").reset();
  filters.scope.value = scope;
  filters.status.value = status;
  filterByEntity(null);
}

const KEYS = {
  "/": () => filters.text.select(),
  j: () => move(1),
  k: () => move(-1),
  a: () => judge("accept"),
  r: () => judge("reject"),
  u: () => judge(null),
};
const KEYS_IN_THE_TABLE = { ArrowDown: KEYS.j, ArrowUp: KEYS.k, Enter: () => find("#accept").focus() };

function actionFor({ key, target }) {
  // With no row to go back to, Escape clears the search, as browsers have it.
  if (key === "Escape") return view.rows.length ? focusRow : null;
  if (target.matches("input:not([type=checkbox])") && ["Enter", "ArrowDown"].includes(key)) return focusRow;
  if (target.matches("input:not([type=checkbox]), select")) return null;
  return (target.matches("#table tbody tr") && KEYS_IN_THE_TABLE[key]) || KEYS[key];
}

function onKey(event) {
  const action = !(event.ctrlKey || event.metaKey || event.altKey || find("#relations").hidden) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}

// Another tab of this report has decided something.
function onStorage() {
  loadDecisions();
  showDownload();
  redraw();
}

for (const tab of document.querySelectorAll("[role=tab]")) tab.onclick = () => showPage(tab.dataset.page);
for (const tile of document.querySelectorAll(".tile")) tile.onclick = () => showGroup(tile.dataset);
for (const header of document.querySelectorAll("[data-sort]")) header.onclick = () => sortBy(header.dataset.sort);
const relationNames = [...new Set(data.relations.map((row) => row.relation))].filter(Boolean).sort();
filters.relation.append(...relationNames.map((name) => element("option", { value: name }, inWords(name))));
find("#filters").oninput = applyFilters;
find("#filters").onsubmit = (event) => event.preventDefault();
find("#entity-filter").onclick = () => filterByEntity(null);
find("#more").onclick = showMore;
find("#download").onclick = downloadDecisions;
find("#n-problems").textContent = nCurrentProblems() || "";
addEventListener("keydown", onKey);
addEventListener("storage", onStorage);
addEventListener("beforeunload", guardUnsaved);

loadDecisions();
showDownload();
showPage("relations");
showGroup({ scope: "new", status: "" });
