// The links that pass the filters, as a table that grows as it is scrolled.

const table = (() => {
  const ROWS_AT_A_TIME = 60;
  const named = (term) => [dot(colourOf(term)), term.name];
  const staleBadge = (link) => link.stale && element("span.badge", {}, "stale");
  const PASSIVE = { increases: "raised", decreases: "lowered", causes: "caused", treats: "treated" };
  const relation = ({ relation, actor }) =>
    actor === "object" ? `is ${PASSIVE[relation]} by` : relation?.replace("_", " ");
  const COLUMNS = [
    { name: "Subject", value: (link) => link.subject.name, cell: (link) => named(link.subject) },
    { name: "Relation", value: (link) => link.relation, cell: (link) => relation(link) },
    { name: "Object", value: (link) => link.object.name, cell: (link) => named(link.object) },
    {
      name: "Context",
      value: (link) => link.where,
      cell: (link) => [staleBadge(link), link.where],
    },
    { name: "Documents", value: (link) => link.both, help: "Those that mention both terms" },
    { name: "Score", value: (link) => link.strength, help: "The evidence for its kind of link" },
    {
      name: "Specificity",
      value: (link) => link.specificity,
      help: "The log of how many times as frequent the pair is in its context as outside",
    },
    { name: "Relevance", value: (link) => link.relevance, help: "What ontolink ranks links by" },
  ];
  const [body, scroller] = [byId("links").tBodies[0], byId("scroller")];
  const alphabet = new Intl.Collator("en", { numeric: true });
  let [column, sign, sorted] = [COLUMNS.at(-1), -1, []];

  for (const each of COLUMNS) {
    const onclick = () => {
      sign = each === column ? -sign : each.cell ? 1 : -1;
      column = each;
      fill();
    };
    const properties = { onclick, title: each.help ?? "" };
    each.heading = element(
      each.cell ? "th" : "th.number",
      properties,
      element("button", {}, each.name),
    );
    byId("links").tHead.rows[0].append(each.heading);
  }

  // An empty value goes last, whichever way the column is sorted.
  function order(first, second) {
    const [one, two] = [column.value(first), column.value(second)];
    if (one === null || two === null) return (one === null) - (two === null);
    return sign * (column.cell ? alphabet.compare(one, two) : one - two);
  }

  function row(link) {
    const onclick = () => choose({ link }, true);
    const onkeydown = (event) => event.key === "Enter" && onclick();
    const cells = COLUMNS.map(({ value, cell }) =>
      cell
        ? element("td", { title: value(link) ?? "" }, cell(link))
        : element("td.number", {}, number(value(link))),
    );
    return element(
      link === state.link ? "tr.chosen" : "tr",
      { onclick, onkeydown, tabIndex: 0 },
      cells,
    );
  }

  function extend() {
    const done = body.rows.length;
    body.append(...sorted.slice(done, done + ROWS_AT_A_TIME).map(row));
  }

  function fill() {
    sorted = [...state.shown].sort(order);
    for (const each of COLUMNS) each.heading.removeAttribute("aria-sort");
    column.heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    body.replaceChildren();
    extend();
    scroller.scrollTop = 0;
  }

  function highlight() {
    [...body.rows].forEach((row, at) => row.classList.toggle("chosen", sorted[at] === state.link));
  }

  on("scroller", "scroll", () => {
    if (scroller.scrollTop + 2 * scroller.clientHeight > scroller.scrollHeight) extend();
  });
  on("fold", "click", () => {
    scroller.hidden = !scroller.hidden;
    byId("fold").setAttribute("aria-expanded", !scroller.hidden);
    graph.cy.resize();
    graph.frame();
  });

  return { fill, highlight };
})();
