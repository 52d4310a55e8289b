// The side panel: one relation's evidence, its buttons, and an entity's neighbourhood.
function quotation({ pieces, ends, source, published }) {
  const text = pieces.map((piece, place) => (place % 2 ? element("mark", { class: `end-${ends[(place - 1) / 2]}` }, piece) : piece));
  const origin = /^https?:\/\//i.test(source) ? element("a", { href: source, target: "_blank", rel: "noreferrer" }, source) : source;
  return element("blockquote", {}, text, element("div", { class: "soft" }, published?.slice(0, 10) ?? "Undated", " · ", origin));
}

function summary(row) {
  const days = [...new Set([row.first_seen, row.last_seen])].filter(Boolean).join(" to ");
  const notes = [
    `Score ${row.score.toFixed(2)}`,
    counted(row.n_sentences, "sentence"),
    days,
    row.lead_days !== null && `${counted(row.lead_days, "day")} before the KG`,
    row.author && `reviewed by ${row.author}${row.reason ? `: ${row.reason}` : ""} (heer review undo takes it back)`,
  ];
  return element("div", { class: "soft" }, statusBadge(row), " ", notes.filter(Boolean).join(" · "));
}

function actions(row) {
  const entry = pending.get(pairKey(row));
  const button = (decision, label) =>
    element("button", { id: decision, class: decision, "aria-pressed": entry?.decision === decision, onclick: () => judge(decision) }, label);
  const reason = element("input", {
    id: "reason",
    placeholder: "Reason",
    "aria-label": "Reason",
    value: entry?.reason ?? "",
    oninput: () => entry && decide(row, entry.decision, reason.value),
  });
  const undo = entry ? element("button", { id: "undo", onclick: () => judge(null) }, "Undo") : null;
  return element("div", { class: "actions" }, button("accept", "Accept"), button("reject", "Reject"), reason, undo);
}

function neighbourhood(row, centre) {
  const other = centre === row.head ? row.tail : row.head;
  const follow = (spoke) => {
    choose(spoke.row ?? row, spoke.other);
    find("#only").focus();
  };
  const watch = () => {
    toggleWatching(centre);
    redraw(centre);
  };
  return [
    element("h3", {}, `Around ${centre.name}`),
    drawNeighbourhood(centre, follow),
    element("div", { class: "soft" }, "Bold: a fact. Thin: a candidate. Dashed: in the KG already."),
    element(
      "div",
      { class: "actions" },
      element("button", { id: "only", onclick: () => filterByEntity(centre) }, "List its relations"),
      element("button", { id: "watch", onclick: watch }, isWatched(centre) ? "Stop watching" : "Watch"),
      element("button", { id: "other", onclick: () => showDetails(row, other) }, `Around ${other.name}`),
    ),
  ];
}

function showDetails(row, centre) {
  const panel = find("#details");
  const focused = panel.contains(document.activeElement) ? document.activeElement.id : null;
  if (!row) return panel.replaceChildren(element("p", { class: "soft" }, "No relation is chosen."));
  centre ??= spokesOf(row.head).length > spokesOf(row.tail).length ? row.head : row.tail;
  const link = element("span", { class: "relation" }, ` ${inWords(row.relation) || "and"} `);
  panel.replaceChildren(
    element("h2", {}, row.head.name, link, row.tail.name),
    summary(row),
    actions(row),
    element("h3", {}, "Evidence"),
    ...row.evidence.map(quotation),
    ...neighbourhood(row, centre),
  );
  if (focused !== null) (document.getElementById(focused) ?? find("#accept")).focus();
}
