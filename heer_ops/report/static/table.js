// The table of relations: its filters, its order, and the row that is chosen.
const PAGE = 100;
const filters = find("#filters").elements;
const view = { rows: [], shown: PAGE, sortBy: "score", direction: -1, entity: null, chosen: null };
const CELLS = {
  score: (row) => row.score.toFixed(2),
  head: (row) => entityName(row.head),
  relation: (row) => inWords(row.relation),
  tail: (row) => entityName(row.tail),
  status: statusBadge,
  n_sentences: (row) => count(row.n_sentences),
  first_seen: (row) => row.first_seen ?? "",
};
const STATUS_GROUPS = { facts: FACTS, reviewed: ["accepted", "rejected"] };

// Nestlé is found as nestle.
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function searchText(row) {
  const sentences = row.evidence.map((quote) => quote.pieces.join(""));
  return (row.text ??= folded([row.head.name, inWords(row.relation), row.tail.name, ...sentences].join(" ")));
}

function matcher() {
  const [scope, status, relation, type] = ["scope", "status", "relation", "type"].map((name) => filters[name].value);
  const words = folded(filters.text.value).split(/\s+/).filter(Boolean);
  const onlyWatched = filters.watched.checked;
  return (row) =>
    (!scope || row.is_new) &&
    (!status || (STATUS_GROUPS[status] ?? [status]).includes(statusOf(row))) &&
    (!relation || row.relation === relation) &&
    (!type || [row.head, row.tail].some((end) => end.type === type || end.state === type)) &&
    (!onlyWatched || [row.head, row.tail].some(isWatched)) &&
    (!view.entity || row.head === view.entity || row.tail === view.entity) &&
    words.every((word) => searchText(row).includes(word));
}

function compare(one, other) {
  const [a, b] = [one, other].map((row) => (view.sortBy === "status" ? statusOf(row) : row[view.sortBy]?.name ?? row[view.sortBy]));
  if (a === null || b === null) return (a === null) - (b === null);
  return view.direction * (typeof a === "number" ? a - b : a.localeCompare(b));
}

// A decision does not call this, so that its row stays where the reader has it.
function applyFilters() {
  view.rows = data.relations.filter(matcher()).sort(compare);
  view.shown = PAGE;
  for (const tile of document.querySelectorAll(".tile")) {
    tile.ariaPressed = tile.dataset.scope === filters.scope.value && tile.dataset.status === filters.status.value;
  }
  for (const header of document.querySelectorAll("#table th")) {
    header.ariaSort = header.className !== view.sortBy ? null : view.direction > 0 ? "ascending" : "descending";
  }
  find("#entity-filter").hidden = !view.entity;
  find("#entity-filter").textContent = `${view.entity?.name} ✕`;
  find(".scroll").scrollTop = 0;
  choose(view.rows[0], view.entity);
}

function sortBy(key) {
  const firstDirection = ["score", "n_sentences", "first_seen"].includes(key) ? -1 : 1;
  view.direction = key === view.sortBy ? -view.direction : firstDirection;
  view.sortBy = key;
  applyFilters();
}

function filterByEntity(entity) {
  if (entity) find("#filters").reset();
  view.entity = entity;
  applyFilters();
}

function tableRow(row, place) {
  const isChosen = row === view.chosen;
  const isTabStop = isChosen || (place === 0 && !view.rows.includes(view.chosen));
  const cells = Object.entries(CELLS).map(([key, show]) => element("td", { class: key }, show(row)));
  return element("tr", { tabindex: isTabStop ? 0 : -1, "aria-current": isChosen, onclick: () => choose(row) }, cells);
}

function focusRow() {
  find("#table tr[tabindex='0']")?.focus();
}

function redraw(centre) {
  const body = find("#table tbody");
  const hadFocus = body.contains(document.activeElement);
  body.replaceChildren(...view.rows.slice(0, view.shown).map(tableRow));
  find("#n-shown").textContent = view.rows.length ? `${count(body.children.length)} of ${counted(view.rows.length, "relation")}` : "Nothing on this page matches.";
  find("#more").hidden = view.shown >= view.rows.length;
  showDetails(view.chosen, centre);
  if (hadFocus) focusRow();
}

function choose(row, centre) {
  view.chosen = row;
  view.shown = Math.max(view.shown, view.rows.indexOf(row) + 1);
  redraw(centre);
}

function move(step) {
  choose(view.rows[view.rows.indexOf(view.chosen) + step] ?? view.chosen);
  focusRow();
}

function judge(decision) {
  if (!view.chosen) return;
  decide(view.chosen, decision, find("#reason").value);
  redraw();
}

function showMore() {
  view.shown += PAGE;
  redraw();
}
