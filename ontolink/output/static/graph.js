// The network, which Cytoscape.js draws.

const graph = (() => {
  const UNIT = 60;
  const place = (x, y) => ({ x: x * UNIT, y: y * UNIT });
  const cy = cytoscape({
    container: byId("graph"),
    layout: { name: "preset", fit: false },
    minZoom: 0.03,
    maxZoom: 4,
    autounselectify: true,
    boxSelectionEnabled: false,
    textureOnViewport: links.length > 2500,
    elements: [
      ...terms.map((term) => ({
        data: { id: `t${term.number}`, term, size: 1, colour: "#fff" },
        position: place(term.x, term.y),
      })),
      ...pairs.map(([link], pair) => ({
        data: { id: `p${pair}`, source: `t${link.source}`, target: `t${link.target}`, width: 1 },
      })),
    ],
    style: Object.entries({
      node: {
        width: "data(size)",
        height: "data(size)",
        "background-color": "data(colour)",
        "border-width": 1.5,
        "border-color": "#fff",
      },
      edge: { width: "data(width)", "curve-style": "haystack", "line-color": "#c3cad6" },
      "edge.signed": {
        "curve-style": "straight",
        "source-arrow-shape": "data(sourceHead)",
        "target-arrow-shape": "data(targetHead)",
        "source-arrow-color": "#667085",
        "target-arrow-color": "#667085",
      },
      "edge.negative": { "line-color": "#d9776b" },
      "edge.stale": { "line-style": "dashed" },
      "node.faded": { "background-blacken": -0.72 },
      "edge.faded": {
        "line-color": "#e6e9ef",
        "source-arrow-color": "#e6e9ef",
        "target-arrow-color": "#e6e9ef",
      },
      "edge.near": { "line-color": "#8592a8", "z-index": 1 },
      "edge.chosen": { "line-color": "#1c2430", "z-index": 2 },
      "node.chosen": { "border-color": "#1c2430", "border-width": 3 },
      ".hidden": { display: "none" },
      ":active": { "overlay-opacity": 0 },
    }).map(([selector, style]) => ({ selector, style })),
  });
  const nodes = terms.map((term) => cy.$id(`t${term.number}`));
  const edges = pairs.map((_, pair) => cy.$id(`p${pair}`));
  let visible = []; // terms, the best connected first
  let lines = new Map(); // for each visible edge, its links that pass the filters
  let linesOf = new Map(); // the same lists, for each visible term
  let severalContexts = false;
  let [chosen, near] = [new Set(), new Set()];
  let hovered = null;

  // Cytoscape restyles whatever is set, changed or not.
  const set = (item, key, value) => item.data(key) === value || item.data(key, value);

  function filter(context) {
    lines = new Map(grouped(state.shown, (link) => [edges[link.pair]]));
    linesOf = new Map(grouped([...lines.values()], ([link]) => [link.subject, link.object]));
    severalContexts = state.shown.some((link) => link.context !== state.shown[0].context);
    const own = new Map(layouts.get(context)?.map(([term, x, y]) => [term, place(x, y)]));
    visible = [...linesOf.keys()];
    cy.batch(() => {
      for (const term of terms) {
        const node = nodes[term.number].toggleClass("hidden", !linesOf.has(term));
        if (!linesOf.has(term)) continue;
        node.position(own.get(term.number) ?? place(term.x, term.y));
        set(node, "size", Math.min(13 + 8 * Math.sqrt(linesOf.get(term).length), 64));
        set(node, "colour", colourOf(term));
      }
      for (const edge of edges) {
        const some = lines.get(edge);
        edge.toggleClass("hidden", !some);
        if (!some) continue;
        set(edge, "width", 0.6 + 0.75 * Math.log2(1 + Math.max(...some.map((link) => link.both))));
        edge.toggleClass(
          "stale",
          some.some((link) => link.stale),
        );
        edge.toggleClass("negative", some[0].avoided);
        const signed = some.find((link) => link.sign);
        const target = signed && (signed.actor === "object" ? signed.source : signed.target);
        edge.toggleClass("signed", Boolean(signed));
        for (const end of ["source", "target"]) {
          const here = edge.data(end) === `t${target}`;
          set(edge, `${end}Head`, here ? (signed.sign > 0 ? "triangle" : "tee") : "none");
        }
      }
    });
  }

  function highlight() {
    const ends = state.link
      ? [state.link.subject, state.link.object]
      : [state.term].filter(Boolean);
    const around = state.shown.filter((link) => ends.some((term) => touches(link, term)));
    chosen = new Set([...ends.map((term) => nodes[term.number]), edges[state.link?.pair]]);
    near = new Set(around.flatMap((l) => [edges[l.pair], nodes[l.source], nodes[l.target]]));
    cy.batch(() => {
      for (const item of [...visible.map((term) => nodes[term.number]), ...lines.keys()]) {
        item.toggleClass("chosen", chosen.has(item)).toggleClass("near", near.has(item));
        item.toggleClass("faded", near.size > 0 && !near.has(item));
      }
    });
  }

  // Show these terms whole, with room for their names.
  function frame(some = visible) {
    if (!some.length) return;
    const [[left, right], [top, bottom]] = ["x", "y"].map((axis) => {
      const values = some.map((term) => nodes[term.number].position(axis));
      return [Math.min(...values), Math.max(...values)];
    });
    const [width, height] = [cy.width(), cy.height() - byId("legend").offsetHeight - 6];
    const fitting = Math.min(
      (width - Math.min(190, width / 5)) / (right - left),
      (height - 64) / (bottom - top),
      1.2,
    );
    const zoom = Math.max(fitting, cy.minZoom());
    const pan = { x: (width - zoom * (left + right)) / 2, y: (height - zoom * (top + bottom)) / 2 };
    cy.viewport({ zoom, pan });
  }

  // The direction in which a term has the widest gap between its lines.
  function openSide(node) {
    const { x, y } = node.position();
    const toward = ([link]) =>
      nodes[link.source + link.target - node.data("term").number].position();
    const angles = linesOf
      .get(node.data("term"))
      .map(toward)
      .map((to) => Math.atan2(to.y - y, to.x - x));
    angles.sort((one, two) => one - two);
    const gaps = angles.map((angle, at) => (angles[at + 1] ?? angles[0] + 2 * Math.PI) - angle);
    const widest = gaps.indexOf(Math.max(...gaps));
    return angles[widest] + gaps[widest] / 2;
  }

  function drawNames() {
    const [all, zoom] = [visible.map((term) => nodes[term.number]), cy.zoom()];
    const radius = (node) => (node.data("size") * zoom) / 2;
    const name = (node, look) =>
      names.write(
        node.data("term").name,
        look,
        node.renderedPosition(),
        radius(node),
        openSide(node),
        isClose ? 0 : 6,
      );
    const caption = (edge) => {
      const [best, ...others] = lines.get(edge);
      names.write(
        best.where + (others.length ? ` +${others.length}` : ""),
        "context",
        edge.renderedMidpoint(),
      );
    };
    names.clear(cy.width(), cy.height());
    const inFocus = near.size ? all.filter((node) => near.has(node)) : all;
    const isClose = zoom > 0.55 || inFocus.length < 60;
    for (const node of inFocus) names.avoid(node.renderedPosition(), radius(node));

    const pointed = hovered?.isEdge() ? hovered.connectedNodes().toArray() : [hovered];
    const first = new Set(all.filter((node) => chosen.has(node) || pointed.includes(node)));
    first.forEach((node) => name(node, "chosen"));
    if (lines.has(hovered)) caption(hovered);
    // From afar only the best connected are named, so that the shape of the network shows.
    let left = isClose ? Infinity : 24 + 220 * zoom ** 2;
    for (const node of inFocus.filter((node) => !first.has(node))) {
      if (left > 0) left -= name(node, linesOf.get(node.data("term")).length > 3 ? "hub" : "plain");
    }
    if (zoom < 0.8) return;
    for (const node of all)
      if (near.size && !near.has(node) && !first.has(node))
        names.avoid(node.renderedPosition(), radius(node));
    for (const edge of severalContexts ? lines.keys() : []) {
      if (edge !== hovered && !state.link && (near.has(edge) || !near.size)) caption(edge);
    }
    for (const node of all)
      if (near.size && !near.has(node) && !first.has(node)) name(node, "faded");
  }

  cy.on("render", drawNames);
  cy.on("mouseover mouseout", "node, edge", ({ type, target }) => {
    hovered = type === "mouseover" ? target : null;
    byId("graph").style.cursor = hovered ? "pointer" : "";
    drawNames();
  });
  cy.on("tap", ({ target }) => {
    choose(target === cy ? {} : { term: target.data("term"), link: lines.get(target)?.[0] });
  });

  const zoomBy = (factor) => () =>
    cy.zoom({
      level: cy.zoom() * factor,
      renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 },
    });
  on("zoom-in", "click", zoomBy(1.5));
  on("zoom-out", "click", zoomBy(1 / 1.5));
  on("fit", "click", () => frame());

  const frameChoice = () => frame(visible.filter((term) => near.has(nodes[term.number])));
  return { cy, filter, highlight, frame, frameChoice };
})();
