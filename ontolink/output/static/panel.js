// The side panel: the chosen link with its evidence, the chosen term, or else an overview.

const panel = (() => {
  const muted = (...children) => element("span.muted", {}, ...children);
  const section = (title, ...children) => [element("h3", {}, title), ...children.flat()];
  const close = () =>
    element("button.close", { onclick: () => choose({}), ariaLabel: "Close" }, "×");

  // Buttons from [label, amount, action, whether it is chosen], each with a bar for its amount.
  function entries(rows) {
    const most = Math.max(...rows.map(([, amount]) => amount));
    return rows.map(([label, amount, onclick, chosen]) =>
      element(
        "button",
        { onclick, className: chosen ? "entry chosen" : "entry" },
        element("span", {}, label),
        element("span.bar", { style: `--share: ${(100 * amount) / most}%` }),
        element("span.amount", {}, number(amount)),
      ),
    );
  }

  function heading(term) {
    const name = element(
      "button",
      { onclick: () => choose({ term }, true) },
      dot(colourOf(term)),
      term.name,
    );
    return element("h2", {}, name, " ", muted(term.id));
  }

  function overview() {
    const contexts = grouped(state.shown, (link) => [link.context]).slice(0, 8);
    const hubs = grouped(state.shown, (link) => [link.subject, link.object]).slice(0, 8);
    const toContext = ([id, some]) => [some[0].where, some.length, () => showContext(id)];
    const toTerm = ([term, some]) => [
      [dot(colourOf(term)), term.name],
      some.length,
      () => choose({ term }, true),
    ];
    return [
      element("h2", {}, "Click a link to read its evidence"),
      element(
        "p.muted",
        {},
        "Two terms are linked when a context's documents mention them together more often than by chance, or when the papers that tie them concentrate in that context.",
      ),
      contexts.length > 1 &&
        section("Contexts with the most links", entries(contexts.map(toContext))),
      hubs.length > 0 && section("Terms with the most links", entries(hubs.map(toTerm))),
      section("How these links were made", data.provenance.runs.flatMap(run)),
    ];
  }

  function run({ command, ontologies, documents, software, started }) {
    const releases = Object.entries(ontologies).map(
      ([name, version]) => `${name.toUpperCase()} ${version}`,
    );
    const facts = [counted(documents, "document"), ...releases, software, started.slice(0, 10)];
    return [element("code", {}, command), element("p.muted", {}, facts.join(" · "))];
  }

  function aboutTerm(term) {
    const own = state.shown.filter((link) => touches(link, term));
    const toLink = (link) => {
      const other = link.subject === term ? link.object : link.subject;
      const label = [dot(colourOf(other)), other.name, element("small.muted", {}, link.where)];
      return [label, link.both, () => choose({ link })];
    };
    return [
      close(),
      heading(term),
      section(`${counted(own.length, "link")}, with their documents`, entries(own.map(toLink))),
    ];
  }

  function aboutLink(link) {
    const figure = (value, name, note) =>
      element("div", {}, element("b", {}, number(value)), name, element("span", {}, note));
    const interval = (name) => `${number(link[`${name}_low`])} to ${number(link[`${name}_high`])}`;
    const toContext = (other) => [
      other.where,
      other.both,
      () => chooseAnyway(other),
      other === link,
    ];
    const times = (end) => number(Math.exp(link[`specificity${end}`]));
    const specificity = `The pair is ${times("")} times as frequent here as outside (${times("_low")} to ${times("_high")}). `;
    return [
      close(),
      heading(link.subject),
      heading(link.object),
      element(
        "p.where",
        {},
        "in ",
        element("b", {}, link.context ? link.where : "the whole corpus"),
        " ",
        muted(link.context),
      ),
      link.stale &&
        element(
          "p.warning",
          {},
          "This link is stale: the documents, the ontologies or the recognizer have changed since it was computed. Run ontolink refresh.",
        ),
      link.summary && element("p.summary", {}, link.summary),
      link.avoided &&
        element("p.warning", {}, "These terms occur together less often than expected."),
      element(
        "div.figures",
        {},
        link.kind === "characteristic"
          ? [
              figure(link.both, "documents", "in this context"),
              link.specificity !== null &&
                figure(Math.exp(link.specificity), "times", "as frequent as outside"),
              figure(link.context_score, "score", "for its context"),
            ]
          : [
              figure(link.both, "documents", `${number(link.expected)} by chance`),
              figure(link.odds_ratio, "odds ratio", interval("odds_ratio")),
              figure(link.score, "score", fisher(link.log10_p)),
            ],
      ),
      section(
        "Evidence",
        link.evidence.map((id, at) => quote(link, id, link.evidence_claims?.[at])),
      ),
      link.both > link.evidence.length &&
        element(
          "p.muted",
          {},
          `These are ${link.evidence.length} of the ${counted(link.both, "document")}.`,
        ),
      section("Documents in this context", counts(link)),
      element(
        "p.muted",
        {},
        link.specificity !== null && specificity,
        `Relevance ${number(link.relevance)}. Intervals are 95%, and p is Fisher's.`,
      ),
      pairs[link.pair].length > 1 &&
        section(
          "This pair's contexts, with their documents",
          entries(pairs[link.pair].map(toContext)),
        ),
    ];
  }

  // From the logarithm, as p itself can be too small for a number to hold.
  function fisher(log10) {
    if (log10 > -3) return `p = ${number(10 ** log10)}`;
    return ["p < 10", element("sup", { style: "line-height: 0" }, `−${-Math.floor(log10) - 1}`)];
  }

  function counts({ subject, object, both, subject_only, object_only, neither }) {
    const head = (text) => element("th", { title: text }, text);
    const row = (name, ...cells) =>
      element(
        "tr",
        {},
        head(name),
        cells.map((count) => element("td", {}, number(count))),
      );
    const top = element("tr", {}, ["", object.name, "without"].map(head));
    return element(
      "table.counts",
      {},
      top,
      row(subject.name, both, subject_only),
      row("without", object_only, neither),
    );
  }

  function quote(link, id, claim) {
    const { url, title, year } = documents.get(id);
    const source = url ? element("a", { href: url, target: "_blank", rel: "noopener" }, id) : id;
    const said = claim && claim !== "associated" && element("b", {}, `${claim.replace("_", " ")} · `);
    const about = [year, title].filter(Boolean).map((part) => ` · ${part}`);
    const text = Object.hasOwn(link.quotes, id)
      ? marked(link, ...link.quotes[id])
      : muted("This document is no longer stored, or no longer mentions both terms.");
    return element(
      "div.quote",
      {},
      element("p", {}, text),
      element("p.muted", { title: title ?? "" }, said, source, about),
    );
  }

  // Spans count code points, and can overlap.
  function marked(link, sentence, subjectSpans, objectSpans) {
    const letters = [...sentence];
    const owners = letters.map(() => null);
    for (const [start, end] of objectSpans) owners.fill(link.object, start, end);
    for (const [start, end] of subjectSpans) owners.fill(link.subject, start, end);
    const starts = [...owners.keys()].filter((at) => owners[at] !== owners[at - 1]);
    return starts.map((start, at) => {
      const [text, term] = [letters.slice(start, starts[at + 1]).join(""), owners[start]];
      return term
        ? element("mark", { title: term.name, style: `--colour: ${colourOf(term)}` }, text)
        : text;
    });
  }

  function fill() {
    const parts = state.link
      ? aboutLink(state.link)
      : state.term
        ? aboutTerm(state.term)
        : overview();
    byId("panel").replaceChildren(...parts.flat().filter(Boolean));
    byId("panel").scrollTop = 0;
  }

  return { fill };
})();
