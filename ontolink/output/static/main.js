// The filters and the legend, and what follows from a change to them or to the choice.

const contexts = grouped(links, (link) => [link.context]);
contexts.sort(([, [one]], [, [two]]) => one.where.localeCompare(two.where));
const scores = links.map((link) => link.strength).sort((one, two) => one - two);

function filter({ reframe = true } = {}) {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const context = contexts[byId("context").selectedIndex - 1]?.[0];
  // The slider moves through the links' own scores, which span orders of magnitude.
  const least = Math.floor(scores[Math.floor((byId("score").value / 100) * (scores.length - 1))]);
  const inGroup = (term) => state.group === null || term[state.colouring] === state.group;
  const has = (link, word) =>
    link.words.includes(word) ||
    link.ids.some((id) => (word.includes(":") ? id.startsWith(word) : id === word));
  state.shown = links.filter(
    (link) =>
      link.strength >= least &&
      (context === undefined || link.context === context) &&
      (inGroup(link.subject) || inGroup(link.object)) &&
      words.every((word) => has(link, word)),
  );
  const all = counted(links.length, "link");
  byId("count").textContent =
    state.shown.length < links.length ? `${number(state.shown.length)} of ${all}` : all;
  byId("least").textContent = `≥ ${number(least)}`;
  byId("nothing").hidden = state.shown.length > 0;
  graph.filter(context);
  table.fill();
  fillLegend();
  if (reframe) graph.frame();
  choose({
    link: state.shown.includes(state.link) && state.link,
    term: state.shown.some((link) => touches(link, state.term)) && state.term,
  });
}

function choose({ link, term }, reframe = false) {
  Object.assign(state, { link: link || null, term: term || null });
  graph.highlight();
  if (reframe) graph.frameChoice();
  table.highlight();
  panel.fill();
}

function chooseAnyway(link) {
  const hidden = !state.shown.includes(link);
  if (hidden) reset();
  choose({ link }, hidden);
}

function showContext(id) {
  byId("context").selectedIndex = 1 + contexts.findIndex(([context]) => context === id);
  filter();
}

function reset() {
  [byId("search").value, byId("score").value, byId("context").selectedIndex] = ["", 0, 0];
  Object.assign(state, { group: null, link: null, term: null });
  filter();
}

function fillLegend() {
  const present = new Set(
    state.shown.flatMap((l) => [l.subject[state.colouring], l.object[state.colouring]]),
  );
  const groups = legends[state.colouring].map(([name, colour], group) => {
    const onclick = () => {
      state.group = state.group === group ? null : group;
      filter();
      // The legend has been made anew, and the keyboard must not lose its place.
      byId(`group-${group}`)?.focus();
    };
    const properties = {
      id: `group-${group}`,
      onclick,
      ariaPressed: state.group === group,
      title: `Show only the links of ${name}`,
    };
    return (
      (present.has(group) || state.group === group) &&
      element("button", properties, dot(colour), name)
    );
  });
  const line = (kind, meaning) => element("span.muted", {}, element(kind), meaning);
  const lines = [
    line("i", "wider: more documents"),
    state.shown.some((link) => link.stale) && line("i.stale", "stale"),
    state.shown.some((link) => link.avoided) && line("i.negative", "less than expected"),
    state.shown.some((link) => link.sign > 0) && element("span.muted", {}, "→ raises or causes"),
    state.shown.some((link) => link.sign < 0) && element("span.muted", {}, "⊣ lowers or treats"),
  ];
  byId("legend").replaceChildren(...[...groups, ...lines].filter(Boolean));
}

byId("context").append(
  new Option(`All contexts (${number(contexts.length)})`),
  ...contexts.map(([, some]) => new Option(`${some[0].where} (${number(some.length)})`)),
);
byId("colouring").value = state.colouring;
const stale = links.filter((link) => link.stale).length;
Object.assign(byId("stale"), { hidden: !stale, textContent: `${number(stale)} stale` });

on("search", "input", () => filter());
on("context", "change", () => filter());
on("score", "input", () => filter({ reframe: false }));
on("colouring", "change", ({ target }) => {
  Object.assign(state, { colouring: target.value, group: null });
  filter({ reframe: false });
});
on("filters", "submit", (event) => event.preventDefault());
on("filters", "reset", (event) => {
  event.preventDefault();
  reset();
});
document.addEventListener("keydown", (event) => event.key === "Escape" && choose({}));

filter();
