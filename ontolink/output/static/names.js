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

  // Give a box to `owner`, unless it leaves the canvas or holds more than what may be covered.
  function claim([x, y], across, down, owner, mayCover) {
    if (x < across || x + across > width || y < down || y + down > height) return false;
    const box = [x - across, x + across, y - down, y + down];
    const [left, right, top, bottom] = box.map((edge) => Math.round(edge / CELL));
    for (let row = top * columns; row < bottom * columns; row += columns) {
      for (let at = row + left; at < row + right; at++) if (cells[at] > mayCover) return false;
    }
    for (let row = top * columns; row < bottom * columns; row += columns) {
      cells.fill(owner, row + left, row + right);
    }
    return true;
  }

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

  // Write `gap` away from a point, as near to `angle` as there is room. Says whether there was.
  // Later names keep `margin` away.
  function write(text, look, { x, y }, gap = 0, angle = 0, margin = 0) {
    if (x < 0 || x > width || y < 0 || y > height) return false;
    if (look !== "chosen" && cells[Math.floor(y / CELL) * columns + Math.floor(x / CELL)] === NAME)
      return false;
    const { rows, across, down } = measure(text, look);
    const best = Math.round(angle / (Math.PI / 4));
    const sides = gap
      ? [0, 1, -1, 2, -2, 3, -3, 4].map((turn) => SIDES[(best + turn) & 7])
      : [[0, 0]];
    const spots = sides.map(([a, b]) => [
      x + a * gap + Math.sign(a) * across,
      y + b * gap + Math.sign(b) * down,
    ]);
    const covering = { chosen: [FREE, TERM, NAME], hub: [FREE, TERM] }[look] ?? [FREE];
    for (const mayCover of covering) {
      const spot = spots.find((each) => claim(each, across + 2, down + 1, NAME, mayCover));
      if (!spot) continue;
      if (gap) claim([x, y], gap, gap, NAME, NAME);
      claim(spot, across + 2 * margin, down + margin, NAME, NAME);
      Object.assign(pen, LOOKS[look]);
      rows.forEach((row, at) => {
        const where = [spot[0], spot[1] + LINE * (at - (rows.length - 1) / 2)];
        pen.strokeText(row, ...where);
        pen.fillText(row, ...where);
      });
      return true;
    }
    return false;
  }

  const avoid = ({ x, y }, radius) => claim([x, y], radius - 1, radius - 1, TERM, TERM);
  return { clear, avoid, write };
})();
