// Which part of the scene is on the screen. A box is [left, top, right, bottom].

const GLIDE_MS = 320;
const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)");

const camera = {
  x: 0, // the point of the scene in the middle of the map's element
  y: 0,
  zoom: 0.5, // pixels for each scene unit
  width: 1,
  height: 1,
  bounds: [0, 0, 1, 1], // of all that there is to see
  mostZoom: 2,
  animation: 0,
  onMove() {},
  covered: () => 0, // the pixels at the bottom that the sheet hides

  toScreen([x, y]) {
    return [(x - this.x) * this.zoom + this.width / 2, (y - this.y) * this.zoom + this.height / 2];
  },

  toScene([x, y]) {
    return [(x - this.width / 2) / this.zoom + this.x, (y - this.height / 2) / this.zoom + this.y];
  },

  // The middle of what can be seen, in pixels.
  middle() {
    return [this.width / 2, (this.height - this.covered()) / 2];
  },

  zoomToFit([left, top, right, bottom], covered = this.covered()) {
    return Math.min(this.width / (right - left), (this.height - covered) / (bottom - top));
  },

  allowedZoom(zoom) {
    const least = Math.min(this.zoomToFit(this.bounds, this.height / 2), 0.3);
    return clamp(zoom, least, Math.max(this.mostZoom, least));
  },

  // Some of the scene always stays in sight.
  set({ x = this.x, y = this.y, zoom = this.zoom }) {
    const [left, top, right, bottom] = this.bounds;
    const [across, down] = [this.width / zoom / 4, this.height / zoom / 4];
    Object.assign(this, {
      x: clamp(x, left - across, right + across),
      y: clamp(y, top - down, bottom + down),
      zoom,
    });
    this.onMove();
  },

  panBy(right, down) {
    this.set({ x: this.x + right / this.zoom, y: this.y + down / this.zoom });
  },

  // Where the camera has to be for a point of the scene to lie at a pixel.
  placing([x, y], [left, top], wantedZoom) {
    const zoom = this.allowedZoom(wantedZoom);
    return { x: x - (left - this.width / 2) / zoom, y: y - (top - this.height / 2) / zoom, zoom };
  },

  zoomed(factor, pixel = this.middle()) {
    return this.placing(this.toScene(pixel), pixel, this.zoom * factor);
  },

  lookingAt(point, zoom = this.zoom) {
    return this.placing(point, this.middle(), zoom);
  },

  fitting(box, mostZoom = this.mostZoom) {
    const middle = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
    return this.lookingAt(middle, Math.min(this.zoomToFit(box), mostZoom));
  },

  isInSight(point, margin = 48) {
    const [x, y] = this.toScreen(point);
    return x > margin && x < this.width - margin && y > margin && y < this.height - this.covered() - margin;
  },

  stop() {
    cancelAnimationFrame(this.animation);
  },

  jumpTo(target) {
    this.stop();
    this.set(target);
  },

  glideTo(target, duration = GLIDE_MS) {
    if (wantsStillness.matches) return this.jumpTo(target);
    this.stop();
    const [{ x, y, zoom }, start] = [this, performance.now()];
    const step = () => {
      const share = 1 - (1 - Math.min(1, (performance.now() - start) / duration)) ** 3;
      const between = (from, to) => from + (to - from) * share;
      // The width in sight changes evenly, so that a point being zoomed to stays where it is.
      this.set({
        x: between(x, target.x),
        y: between(y, target.y),
        zoom: 1 / between(1 / zoom, 1 / target.zoom),
      });
      if (share < 1) this.animation = requestAnimationFrame(step);
    };
    step();
  },
};
