// Puts the ready-made tiles on the canvas, and the trail and the highlights over them.

const FULL_DETAIL_SCALE = 0.5; // finer levels show the same, only sharper
const SMALLEST_LETTERING = 0.78; // a level is not shown smaller than this share of its own size
const [RED, CREAM, GOLD, DARK] = ["#b5231b", "#fffdf6", "#f2c14e", "#171b21"];

const drawing = {
  canvas: byId("canvas"),
  context: byId("canvas").getContext("2d"),
  lastNames: new Map(), // the tile last drawn in each place, which stays until its successor has loaded
  paths: new Map(),
  isComplete: false,

  draw(view, highlight, redraw) {
    const { canvas, context } = this;
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.resetTransform();
    context.fillStyle = view?.ground ?? DARK;
    context.fillRect(0, 0, width, height);
    context.imageSmoothingQuality = "medium"; // at "high", WebKit draws a pale rim where a tile turns clear
    this.isComplete = true;
    if (view?.picture) this.drawPicture(view, redraw);
    else if (view) this.drawTiles(view, redraw);
    if (view) this.drawLines(view, highlight);
  },

  // Whole pixels, so that neighbouring tiles meet without a seam.
  deviceRect([left, top, right, bottom]) {
    const corners = [...camera.toScreen([left, top]), ...camera.toScreen([right, bottom])];
    const [x0, y0, x1, y1] = corners.map((value) => Math.round(value * devicePixelRatio));
    return [x0, y0, x1 - x0, y1 - y0];
  },

  drawPicture(view, redraw) {
    const image = pictures.get(view.picture, redraw);
    if (image) this.context.drawImage(image, ...this.deviceRect(view.bounds));
    this.isComplete = Boolean(image);
  },

  drawTiles(view, redraw) {
    const levels = Object.values(view.levels).sort((a, b) => a.scale - b.scale);
    if (!levels.length) return;
    const level = levelFor(levels);
    const inSight = [...camera.toScene([0, 0]), ...camera.toScene([camera.width, camera.height])];
    for (const tile of tilesIn(level, inSight)) {
      const place = `${level.side} ${tile.box}`;
      if (pictures.get(tile.name, redraw)) this.lastNames.set(place, tile.name);
      else this.isComplete = false;
      const image = pictures.loaded(this.lastNames.get(place));
      if (image) this.context.drawImage(image, ...this.deviceRect(tile.box));
      else this.drawStandIn(levels, level, tile.box);
    }
  },

  // Fills a tile that is still loading from the nearest level that has it.
  drawStandIn(levels, wanted, box) {
    const gap = (level) => Math.abs(Math.log(level.scale / wanted.scale));
    const others = levels.filter((level) => level !== wanted && level.scale <= 4 * wanted.scale);
    const tiles = others
      .sort((a, b) => gap(a) - gap(b))
      .map((level) => tilesIn(level, box))
      .find((each) => each.length && each.every((tile) => pictures.loaded(tile.name)));
    const { context } = this;
    context.save();
    context.beginPath();
    context.rect(...this.deviceRect(box));
    context.clip();
    for (const tile of tiles ?? [])
      context.drawImage(pictures.loaded(tile.name), ...this.deviceRect(tile.box));
    context.restore();
  },

  drawLines(view, { way, outline }) {
    const { context } = this;
    const [x, y] = camera.toScreen([0, 0]).map((value) => value * devicePixelRatio);
    context.setTransform(camera.zoom * devicePixelRatio, 0, 0, camera.zoom * devicePixelRatio, x, y);
    context.lineCap = context.lineJoin = "round";
    const dot = clamp(camera.zoom * 8, 2.5, 8);
    if (way) {
      this.stroke(way, CREAM, dot + 4);
      this.stroke(way, RED, dot + 0.5);
    } else if (view.trail) {
      const spacing = Math.max(ACROSS / 4, (2 * dot) / camera.zoom);
      this.stroke(view.trail, CREAM, dot + 2, [0, spacing]);
      this.stroke(view.trail, RED, dot, [0, spacing]);
    }
    if (outline) {
      this.stroke(outline, `${DARK}aa`, 4.5);
      this.stroke(outline, GOLD, 2.5);
    }
  },

  stroke(path, colour, pixels, dashes = []) {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: pixels / camera.zoom });
    this.context.setLineDash(dashes);
    this.context.stroke(this.parsed(path));
  },

  encloses(path, [x, y]) {
    this.context.resetTransform();
    return this.context.isPointInPath(this.parsed(path), x, y, "evenodd");
  },

  parsed(path) {
    if (!this.paths.has(path)) this.paths.set(path, new Path2D(path));
    return this.paths.get(path);
  },
};

// The most detailed level whose names can be read at this zoom, or a sharper one if the screen can show it.
function levelFor(levels) {
  const isLegible = (level) => camera.zoom >= SMALLEST_LETTERING * Math.min(level.scale, FULL_DETAIL_SCALE);
  const isNeeded = (level) => level.scale <= FULL_DETAIL_SCALE || camera.zoom * devicePixelRatio > 1.4;
  return levels.filter((level) => isLegible(level) && isNeeded(level)).pop() ?? levels[0];
}

// Where a level has no tile, there is only fog.
function tilesIn({ side, tiles }, [left, top, right, bottom]) {
  const found = [];
  for (let row = Math.floor(top / side); row * side < bottom; row++) {
    for (let column = Math.floor(left / side); column * side < right; column++) {
      const name = tiles[`${column},${row}`];
      if (name) found.push({ name, box: [column, row, column + 1, row + 1].map((edge) => edge * side) });
    }
  }
  return found;
}

// The box round a path of straight lines, with a margin.
function boxOfPath(path, margin) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [, x, y] of path.matchAll(/(-?[\d.]+),(-?[\d.]+)/g)) {
    [box[0], box[1]] = [Math.min(box[0], x - margin), Math.min(box[1], y - margin)];
    [box[2], box[3]] = [Math.max(box[2], +x + margin), Math.max(box[3], +y + margin)];
  }
  return box;
}
