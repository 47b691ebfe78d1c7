// The network. Cytoscape.js draws it and handles the pointer. Names go on a canvas of our own, so
// that they keep their size at any zoom and never cover each other.

const graph = (() => {
  const UNIT = 60;
  const FONT = getComputedStyle(document.body).fontFamily;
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
      node: { width: "data(size)", height: "data(size)", "background-color": "data(colour)", "border-width": 1.5, "border-color": "#fff" },
      edge: { width: "data(width)", "curve-style": "haystack", "line-color": "#c3cad6" },
      "edge.negative": { "line-color": "#d9776b" },
      "edge.stale": { "line-style": "dashed" },
      "node.faded": { "background-opacity": 0.3 },
      "edge.faded": { "line-color": "#e6e9ef" },
      "edge.near": { "line-color": "#8592a8", "z-index": 1 },
      "edge.chosen": { "line-color": "#1c2430", "z-index": 2 },
      "node.chosen": { "border-color": "#1c2430", "border-width": 3 },
      ".hidden": { display: "none" },
      ":active": { "overlay-opacity": 0 },
    }).map(([selector, style]) => ({ selector, style })),
  });
  const nodes = terms.map((term) => cy.$id(`t${term.number}`));
  const edges = pairs.map((_, pair) => cy.$id(`p${pair}`));
  const pen = byId("names").getContext("2d");
  let visible = []; // terms, the best connected first
  let lines = new Map(); // for each visible edge, its links that pass the filters
  let [chosen, near] = [new Set(), new Set()];
  let hovered = null;

  // Cytoscape restyles whatever is set, changed or not.
  const set = (item, key, value) => item.data(key) === value || item.data(key, value);

  function filter(context) {
    lines = new Map(grouped(state.shown, (link) => [edges[link.pair]]));
    const degrees = new Map(grouped([...lines.values()], ([link]) => [link.subject, link.object]));
    const own = new Map(layouts.get(context)?.map(([term, x, y]) => [term, place(x, y)]));
    visible = [...degrees.keys()];
    cy.batch(() => {
      for (const term of terms) {
        const node = nodes[term.number].toggleClass("hidden", !degrees.has(term));
        if (!degrees.has(term)) continue;
        node.position(own.get(term.number) ?? place(term.x, term.y));
        set(node, "size", Math.min(13 + 8 * Math.sqrt(degrees.get(term).length), 64));
        set(node, "colour", colourOf(term));
      }
      for (const edge of edges) {
        const some = lines.get(edge);
        edge.toggleClass("hidden", !some);
        if (!some) continue;
        set(edge, "width", 0.6 + 0.75 * Math.log2(1 + Math.max(...some.map((link) => link.both))));
        edge.toggleClass("stale", some.some((link) => link.stale));
        edge.toggleClass("negative", some[0].direction === "negative");
      }
    });
  }

  function highlight() {
    const ends = state.link ? [state.link.subject, state.link.object] : [state.term].filter(Boolean);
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
    const [width, height] = [cy.width(), cy.height() - 36];
    const fitting = Math.min((width - 150) / (right - left), (height - 64) / (bottom - top), 1.2);
    const zoom = Math.max(fitting, cy.minZoom());
    const pan = { x: (width - zoom * (left + right)) / 2, y: (height - zoom * (top + bottom)) / 2 };
    cy.viewport({ zoom, pan });
  }

  function wrapped(name) {
    const rows = name.match(/\S.{0,21}(?=\s|$)|\S{1,22}/gu) ?? [""];
    return rows.length > 3 ? [rows[0], rows[1], `${rows[2]}…`] : rows;
  }

  function drawNames() {
    const [width, height, zoom] = [cy.width(), cy.height(), cy.zoom()];
    Object.assign(pen.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    Object.assign(pen, { lineWidth: 3.5, strokeStyle: "#fcfcfde8" });

    // The page is a grid of small cells, and a box is free if none of its cells is taken.
    const [CELL, columns] = [4, Math.ceil(width / 4) + 1];
    const taken = new Uint8Array(columns * Math.ceil(height / CELL + 1));
    function claim(x, y, across, down, force) {
      const box = [x - across, x + across, y - down, y + down];
      if (box[0] < 0 || box[1] > width || box[2] < 0 || box[3] > height) return false;
      const [left, right, top, bottom] = box.map((edge) => Math.round(edge / CELL));
      for (let row = top; row < bottom && !force; row++) {
        for (let at = left; at < right; at++) if (taken[row * columns + at]) return false;
      }
      for (let row = top; row < bottom; row++) taken.fill(1, row * columns + left, row * columns + right);
      return true;
    }
    function write(owner, { x, y }, gap, font, colour, force) {
      if (x < 0 || x > width || y < 0 || y > height) return;
      const rows = (owner.rows ??= wrapped(owner.name ?? owner.where));
      owner.widths ??= {};
      owner.widths[font] ??= ((pen.font = font), Math.max(...rows.map((r) => pen.measureText(r).width)));
      const [across, down] = [owner.widths[font] / 2 + 4, rows.length * 6.5 + 1];
      const ways = gap ? [[0, 1], [0, -1], [1, 0], [-1, 0]] : [[0, 0]];
      const spots = ways.map(([a, b]) => [x + a * (gap + across), y + b * (gap + down)]);
      const spot = spots.find((s) => claim(...s, across, down)) ?? (force && spots.find((s) => claim(...s, across, down, true)));
      if (!spot) return;
      Object.assign(pen, { font, fillStyle: colour });
      rows.forEach((row, at) => {
        const where = [spot[0], spot[1] + 13 * (at - (rows.length - 1) / 2)];
        pen.strokeText(row, ...where);
        pen.fillText(row, ...where);
      });
    }

    const all = visible.map((term) => nodes[term.number]);
    const radius = (node) => (node.data("size") * zoom) / 2;
    const inFocus = near.size ? all.filter((node) => near.has(node)) : all;
    for (const node of inFocus.filter((node) => radius(node) > 4)) {
      const { x, y } = node.renderedPosition();
      claim(x, y, radius(node) - 1, radius(node) - 1, true);
    }
    const name = (node, weight, colour, force) =>
      write(node.data("term"), node.renderedPosition(), radius(node) + 2, `${weight} 12px ${FONT}`, colour, force);
    const caption = (edge, force) =>
      write(lines.get(edge)[0], edge.renderedMidpoint(), 0, `italic 11px ${FONT}`, "#475467", force);
    const pointed = new Set(hovered?.isEdge() ? hovered.connectedNodes().toArray() : [hovered]);
    const first = new Set(all.filter((node) => chosen.has(node) || pointed.has(node)));
    first.forEach((node) => name(node, 700, "#101828", true));
    if (lines.has(hovered)) caption(hovered, true);
    // From afar, only the best connected are named, so that the shape of the network shows.
    const rest = inFocus.filter((node) => !first.has(node));
    rest.slice(0, near.size || zoom > 0.45 ? Infinity : 25 + 400 * zoom ** 2).forEach((node) => name(node, 400, "#1c2430"));
    if (!near.size || zoom < 0.45) return;
    for (const node of all) if (!near.has(node) && !first.has(node)) name(node, 400, "#98a2b3");
  }

  let due = false;
  function redrawNames() {
    if (due) return;
    due = true;
    requestAnimationFrame(() => ((due = false), drawNames()));
  }

  cy.on("render", drawNames);
  cy.on("mouseover mouseout", "node, edge", ({ type, target }) => {
    hovered = type === "mouseover" ? target : null;
    byId("graph").style.cursor = hovered ? "pointer" : "";
    redrawNames();
  });
  cy.on("tap", ({ target }) => {
    choose(target === cy ? {} : { term: target.data("term"), link: lines.get(target)?.[0] });
  });

  const zoomBy = (factor) => () =>
    cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  byId("zoom-in").onclick = zoomBy(1.5);
  byId("zoom-out").onclick = zoomBy(1 / 1.5);
  byId("fit").onclick = () => frame();

  const frameChoice = () => frame(visible.filter((term) => near.has(nodes[term.number])));
  return { cy, filter, highlight, frame, frameChoice };
})();
