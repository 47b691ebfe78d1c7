// The data, and what the parts of the page share. Text reaches the page only as text nodes.

const byId = (id) => document.getElementById(id);
// Never `onkeydown =` and its kin: such a handler cancels the event whenever it returns false.
const on = (id, type, listener) => byId(id).addEventListener(type, listener);
const data = JSON.parse(byId("data").textContent);
const { terms, links, legends } = data;
const documents = new Map(data.documents);
const layouts = new Map(data.layouts);

// A pair is one line of the network. It has a link for each of its contexts, the best first.
const pairs = [];
terms.forEach((term, number) => Object.assign(term, { number, name: term.name || term.id }));
links.forEach((link, rank) => {
  const [subject, object] = [terms[link.source], terms[link.target]];
  const where = link.context_name || link.context || "no context";
  const words = [subject.name, object.name, where].join("\n").toLowerCase();
  const ids = [subject.id, object.id, link.context].map((id) => id.toLowerCase());
  // Each kind of link is judged by its own score, and one of both kinds by the higher.
  const own = link.kind === "characteristic" ? link.context_score : link.score;
  link.strength = link.kind === "both" ? Math.max(own, link.context_score) : own;
  Object.assign(link, { rank, subject, object, where, words, ids, quotes: data.quotes[rank] });
  (pairs[link.pair] ??= []).push(link);
});

const state = {
  shown: links, // those that pass the filters
  colouring: data.colouring,
  group: null, // the entry of the legend that is pressed
  link: null, // at most one of these two is chosen
  term: null,
};

const colourOf = (term) => legends[state.colouring][term[state.colouring]][1];
const touches = (link, term) => link.subject === term || link.object === term;

const wholeNumbers = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const fractions = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

function number(value) {
  if (value === null) return "–";
  return (Math.abs(value) < 100 ? fractions : wholeNumbers).format(value).replace("-", "−");
}

const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

// "tag.class", then its properties and its children. A child that is false or null is left out.
function element(name, properties = {}, ...children) {
  const [tag, className] = name.split(".");
  const made = Object.assign(document.createElement(tag), className && { className });
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else made[key] = value;
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

const dot = (colour) => element("span.dot", { style: `--colour: ${colour}` });

// [key, its links], the largest group first. A link counts under each of its keys.
function grouped(some, keys) {
  const groups = new Map();
  for (const link of some) {
    for (const key of keys(link)) (groups.get(key) ?? groups.set(key, []).get(key)).push(link);
  }
  return [...groups].sort((one, two) => two[1].length - one[1].length);
}
