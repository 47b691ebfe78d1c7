// Writes names on a canvas over the network, so that they keep their size at any zoom and never
// cover each other. The canvas is a grid of small cells, and a name needs all of its cells free.

const names = (() => {
  const [CELL, LINE] = [4, 13];
  const [FREE, TERM, NAME] = [0, 1, 2];
  const FONT = getComputedStyle(document.body).fontFamily;
  const LOOKS = {
    chosen: { font: `700 12.5px ${FONT}`, fillStyle: "#101828" },
    hub: { font: `600 12px ${FONT}`, fillStyle: "#1c2430" },
    plain: { font: `12px ${FONT}`, fillStyle: "#344054" },
    faded: { font: `12px ${FONT}`, fillStyle: "#a3acba" },
    context: { font: `italic 11px ${FONT}`, fillStyle: "#667085" },
  };
  // Clockwise from the right, as angles count on a screen.
  const SIDES = [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) =>
    [Math.cos, Math.sin].map((part) => Math.round(10 * part((eighth * Math.PI) / 4)) / 10),
  );
  const pen = byId("names").getContext("2d");
  const measured = new Map();
  let [width, height, columns, cells] = [];

  function clear(...size) {
    [width, height] = size;
    columns = Math.ceil(width / CELL) + 1;
    cells = new Uint8Array(columns * Math.ceil(height / CELL + 1));
    pen.canvas.width = width * devicePixelRatio;
    pen.canvas.height = height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    Object.assign(pen, { lineWidth: 3.5, strokeStyle: "#fcfcfdf0" });
  }

  // The stretches of cells that a box covers, one for each row.
  function stretches([x, y], across, down) {
    const cell = (edge, limit) => Math.round(Math.min(Math.max(edge, 0), limit) / CELL);
    const [left, right, found] = [cell(x - across, width), cell(x + across, width), []];
    for (let row = cell(y - down, height); row < cell(y + down, height); row++) {
      found.push([row * columns + left, row * columns + right]);
    }
    return found;
  }

  const mark = (owner, ...box) => stretches(...box).forEach((ends) => cells.fill(owner, ...ends));
  const holdsOnly = (most, ...box) =>
    stretches(...box).every((ends) => cells.subarray(...ends).every((owner) => owner <= most));

  function measure(text, look) {
    if (!measured.has(look + text)) {
      const all = text.match(/\S.{0,21}(?=\s|$)|\S{1,22}/gu) ?? [""];
      const rows = all.length > 3 ? [all[0], all[1], `${all[2]}…`] : all;
      pen.font = LOOKS[look].font;
      const across = Math.max(...rows.map((row) => pen.measureText(row).width)) / 2;
      measured.set(look + text, { rows, across, down: (rows.length * LINE) / 2 });
    }
    return measured.get(look + text);
  }

  // The centres that a box can have beside a term, the nearest to `angle` first. A box at a corner
  // is easier to take for another term's, so corners count as further.
  function around([x, y], radius, angle, { across, down }) {
    const cost = ([a, b]) => 0.4 * Boolean(a && b) - a * Math.cos(angle) - b * Math.sin(angle);
    return [...SIDES]
      .sort((one, two) => cost(one) - cost(two))
      .map(([a, b]) => [
        x + a * (radius + 3) + Math.sign(a) * across,
        y + b * (radius + 3) + Math.sign(b) * down,
      ]);
  }

  // Write at a point, or beside the term of this radius that is there, and say whether there was
  // room. Later names keep `margin` away.
  function write(text, look, { x, y }, radius = 0, angle = 0, margin = 0) {
    if (x < 0 || x > width || y < 0 || y > height) return false;
    if (look !== "chosen" && !holdsOnly(TERM, [x, y], CELL / 2, CELL / 2)) return false;
    const size = measure(text, look);
    const { rows, across, down } = size;
    const spots = (radius ? around([x, y], radius, angle, size) : [[x, y]]).filter(
      ([x, y]) => x > across && x < width - across && y > down && y < height - down,
    );
    // A name keeps further from other terms than from its own.
    const term = [[x, y], radius, radius];
    mark(FREE, ...term);
    const free = (most, room) =>
      spots.find((spot) => holdsOnly(most, spot, across + room, down + room / 2));
    const spot =
      free(FREE, 8) ||
      (["hub", "chosen"].includes(look) && (free(FREE, 0) ?? free(TERM, 2))) ||
      (look === "chosen" && spots[0]);
    mark(spot ? NAME : TERM, ...term);
    if (!spot) return false;
    mark(NAME, spot, across + 2 * margin, down + margin);
    Object.assign(pen, LOOKS[look]);
    rows.forEach((row, at) => {
      const where = [spot[0], spot[1] + LINE * (at - (rows.length - 1) / 2)];
      pen.strokeText(row, ...where);
      pen.fillText(row, ...where);
    });
    return true;
  }

  const avoid = ({ x, y }, radius) =>
    holdsOnly(TERM, [x, y], radius, radius) && mark(TERM, [x, y], radius, radius);
  return { clear, avoid, write };
})();
