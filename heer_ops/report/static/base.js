// The data, and the helpers that every part uses. Text reaches the page as text nodes alone.
const data = JSON.parse(document.getElementById("data").textContent);
const FACTS = ["promoted", "accepted", "confirmed"];
const find = (selector) => document.querySelector(selector);
const count = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const inWords = (relation) => (relation ?? "").replace(/^\w+:\/\/.*[/#](?=.)/, "").replaceAll("_", " ");

for (const row of data.relations) {
  row.head = data.entities[row.head];
  row.tail = data.entities[row.tail];
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child !== null));
  return node;
}

const element = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const badge = (word, extra = "") => element("span", { class: `badge ${word} ${extra}` }, word);

// A browser may refuse storage to a local file. The page then remembers until it is closed.
function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`heer:${data.project_key}:${name}`)) ?? {};
  } catch {
    return {};
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(`heer:${data.project_key}:${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// By id: what the reader has changed of the project's watch list.
const watching = new Map(Object.entries(recall("watching")));
const isWatched = (entity) => watching.get(entity.id) ?? data.watched.includes(entity.place);

function toggleWatching(entity) {
  watching.set(entity.id, !isWatched(entity));
  remember("watching", Object.fromEntries(watching));
}

function entityName(entity) {
  const kind = { PER: "Person", ORG: "Organisation", LOC: "Place" }[entity.type];
  const title = `${kind}, ${entity.state === "new" ? "new to" : "in"} the KG`;
  const classes = `entity ${entity.type} ${entity.state} ${isWatched(entity) ? "watched" : ""}`;
  return element("span", { class: classes, title }, entity.name);
}
