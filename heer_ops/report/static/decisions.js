// The reader's decisions, which wait in the browser for `heer review import`.
const keyOf = (...ids) => JSON.stringify(ids.sort());
const pairKey = (row) => keyOf(row.head.id, row.tail.id);
const pending = new Map();
let isStored = true;

// One waits until the project has a decision on its pair that is no older, or has the same one.
function loadDecisions() {
  const decidedAt = new Map(data.decided.map(([one, other, time]) => [keyOf(one, other), Date.parse(time)]));
  const statuses = new Map(data.relations.map((row) => [pairKey(row), row.status]));
  pending.clear();
  for (const [key, entry] of Object.entries(recall("decisions"))) {
    const isRecorded = decidedAt.get(key) >= entry.decided_at || (entry.downloaded && statuses.get(key) === `${entry.decision}ed`);
    if (!isRecorded) pending.set(key, entry);
  }
}

function saveDecisions() {
  isStored = remember("decisions", Object.fromEntries(pending));
  showDownload();
}

const statusOf = (row) => (pending.has(pairKey(row)) ? `${pending.get(pairKey(row)).decision}ed` : row.status);
const statusBadge = (row) => badge(statusOf(row), pending.has(pairKey(row)) ? "pending" : "");

// A null decision takes the pending one back.
function decide(row, decision, reason) {
  const { head, tail, relation } = row;
  const ends = { head: head.name, relation, tail: tail.name, head_id: head.id, tail_id: tail.id };
  if (decision) pending.set(pairKey(row), { decision, ...ends, reason, decided_at: Date.now() });
  else pending.delete(pairKey(row));
  saveDecisions();
}

function showDownload() {
  find("#download").disabled = !pending.size;
  find("#download").textContent = pending.size ? `Download ${counted(pending.size, "decision")}` : "No decisions yet";
}

function downloadDecisions() {
  const entries = [...pending.values()];
  const text = JSON.stringify(entries, (name, value) => (name === "downloaded" ? undefined : value), 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: "heer-decisions.json" }).click();
  for (const entry of entries) entry.downloaded = true;
  saveDecisions();
}

function guardUnsaved(event) {
  if (!isStored && [...pending.values()].some((entry) => !entry.downloaded)) event.preventDefault();
}
