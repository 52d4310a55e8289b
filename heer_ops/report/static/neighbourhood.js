// One entity in the middle, and around it its best relations and some of its KG neighbours.
const MAX_SPOKES = 16;
const [WIDTH, HEIGHT, RADIUS_X, RADIUS_Y] = [420, 250, 88, 112];

function spokesOf(entity) {
  const known = entity.kg.map((place) => ({ other: data.entities[place], style: "kg", says: "in the KG" }));
  const found = data.relations
    .filter((row) => (row.head === entity || row.tail === entity) && statusOf(row) !== "rejected")
    .map((row) => ({
      row,
      other: row.head === entity ? row.tail : row.head,
      style: FACTS.includes(statusOf(row)) ? "fact" : "",
      says: `${statusOf(row)} ${inWords(row.relation)}`,
    }));
  return [...found.slice(0, MAX_SPOKES - known.length), ...known];
}

function node(entity, x, y, label, attributes = {}) {
  const name = entity.name.length > 20 ? `${entity.name.slice(0, 19)}…` : entity.name;
  return shape(
    "g",
    { class: `${entity.type} ${entity.state}`, transform: `translate(${x} ${y})`, ...attributes },
    shape("title", {}, attributes["aria-label"] ?? entity.name),
    shape("circle", { r: 5 }),
    shape("text", label, name),
  );
}

// Half of the spokes on each side, evenly in height, so that no two labels meet.
function placeOf(place, total) {
  const onTheRight = Math.ceil(total / 2);
  const [side, rank, size] = place < onTheRight ? [1, place, onTheRight] : [-1, place - onTheRight, total - onTheRight];
  const height = (2 * rank + 1) / size - 1;
  return [side * RADIUS_X * Math.sqrt(1 - height ** 2), RADIUS_Y * height];
}

function drawNeighbourhood(entity, onChoose) {
  const spokes = spokesOf(entity);
  const places = spokes.map((_, place) => placeOf(place, spokes.length));
  const lines = spokes.map(({ style }, place) => shape("line", { x2: places[place][0], y2: places[place][1], class: style }));
  const nodes = spokes.map((spoke, place) => {
    const [x, y] = places[place];
    const label = { x: Math.sign(x) * 9, y: 4, "text-anchor": x > 0 ? "start" : "end" };
    return node(spoke.other, x, y, label, {
      tabindex: 0,
      role: "button",
      "aria-label": `${spoke.other.name}: ${spoke.says}`,
      onclick: () => onChoose(spoke),
      onkeydown: (event) => event.key === "Enter" && onChoose(spoke),
    });
  });
  const centre = node(entity, 0, 0, { y: -11, "text-anchor": "middle", "font-weight": 650 });
  const viewBox = [-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT].join(" ");
  return shape("svg", { class: "neighbourhood", viewBox, role: "group", "aria-label": "Neighbourhood" }, lines, nodes, centre);
}
