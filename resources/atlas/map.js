// The map or the picture that is in view.

const USUAL_ZOOM = 0.62;
const MIN_OPENING_ZOOM = 0.45; // at which a map still has all its names

const finestScale = (view) => Math.max(0.01, ...Object.values(view.levels ?? {}).map((level) => level.scale));

const map = {
  element: byId("map"),
  views: {}, // the maps and pictures, by the id of their page
  home: undefined,
  message: "", // in place of a map
  key: undefined,
  cameras: new Map(), // where each view was left
  highlight: {}, // any of a `way`, an `outline` and a `page`
  frame: 0,
  middle: [0, 0], // of the element, in the window
  windowWidth: 0,

  get view() {
    return this.views[this.key];
  },

  get partyKey() {
    return Object.keys(this.views).find((key) => this.views[key].party);
  },

  get partyMarker() {
    return this.views[this.partyKey]?.markers.find((marker) => marker.inPlay);
  },

  setViews(views, home, message = "") {
    Object.assign(this, { views, home, message });
    drawing.paths.clear();
    if (this.view) this.refresh();
    else this.open(home);
  },

  open(key) {
    if (key === this.key && this.view) return;
    if (this.view) this.cameras.set(this.key, { x: camera.x, y: camera.y, zoom: camera.zoom });
    this.key = key;
    drawing.lastNames.clear();
    markers.list = [];
    this.refresh();
    if (this.view) camera.jumpTo(this.cameras.get(key) ?? this.firstLook());
  },

  refresh() {
    const { view } = this;
    markers.set(view?.markers ?? []);
    if (view) {
      const finest = finestScale(view);
      Object.assign(camera, { bounds: view.bounds, mostZoom: view.picture ? 3 : clamp(3 * finest, 0.3, 2) });
    }
    const wayOut =
      view?.outside ?? (view && this.home && this.key !== this.home ? `/${this.home}` : undefined);
    Object.assign(byId("way-out"), { hidden: !wayOut, href: `#${wayOut}` });
    const isOneOfSeveral = view && Object.values(this.views).filter((each) => each.grid).length > 1;
    Object.assign(byId("view-name"), {
      hidden: !(wayOut || isOneOfSeveral),
      href: `#${this.key}`,
      textContent: view?.name ?? "",
    });
    table.showText("message", view ? "" : this.message);
    byId("find-party").hidden = !this.partyMarker;
    this.redraw();
  },

  // All of it if its names can then be read, and otherwise the land round the party.
  firstLook() {
    const all = this.wholeLook();
    const party = this.view.party && hexCentre(this.view.grid, this.view.party);
    if (all.zoom >= MIN_OPENING_ZOOM || !party) return all;
    const zoom = camera.allowedZoom(Math.min(USUAL_ZOOM, 1.5 * finestScale(this.view)));
    // As near the middle as the party lets it be, so that little of the screen is empty.
    const [across, down] = camera.middle().map((pixels) => (0.5 * pixels) / zoom);
    const [left, top, right, bottom] = this.view.seen;
    const x = clamp((left + right) / 2, party[0] - across, party[0] + across);
    return camera.lookingAt([x, clamp((top + bottom) / 2, party[1] - down, party[1] + down)], zoom);
  },

  wholeLook() {
    return camera.fitting(this.view.bounds, this.view.picture ? camera.mostZoom : 1);
  },

  showAll() {
    if (this.view) camera.glideTo(this.wholeLook());
  },

  showParty() {
    const party = this.partyMarker;
    if (!party) return;
    this.open(this.partyKey);
    camera.glideTo(camera.lookingAt([party.x, party.y], Math.max(camera.zoom, USUAL_ZOOM)));
  },

  // A hex in the fog is shown with the party, or there would be nothing to tell where it is.
  showHex(hex) {
    const { grid, hexes, party } = this.view;
    const centre = hexCentre(grid, hex);
    const leastZoom = Math.min(MIN_OPENING_ZOOM, 2 * finestScale(this.view));
    if (hexFacts(hexes, hex).terrain || !party) return this.bringIntoSight(centre, leastZoom);
    const line = `M${centre} ${hexCentre(grid, party)}`;
    camera.glideTo(camera.fitting(boxOfPath(line, 2.5 * ACROSS), USUAL_ZOOM));
  },

  bringIntoSight(point, leastZoom = 0) {
    if (camera.zoom < leastZoom || !camera.isInSight(point)) {
      camera.glideTo(camera.lookingAt(point, Math.max(camera.zoom, leastZoom)));
    }
  },

  setHighlight(highlight) {
    this.highlight = highlight;
    this.redraw();
  },

  // The map stays where it is on the screen when a column opens beside it.
  measure() {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    if (!width || !height) return;
    const middle = [left + width / 2, top + height / 2];
    const hasTurned = this.windowWidth !== innerWidth;
    const [right, down] = middle.map((value, axis) => (hasTurned ? 0 : value - this.middle[axis]));
    Object.assign(this, { middle, windowWidth: innerWidth });
    Object.assign(camera, {
      width,
      height,
      x: camera.x + right / camera.zoom,
      y: camera.y + down / camera.zoom,
    });
    this.redraw();
  },

  redraw() {
    map.element.ariaBusy = "true";
    map.frame ||= requestAnimationFrame(() => {
      map.frame = 0;
      const [left, top] = camera.middle();
      drawing.draw(map.view, map.highlight, map.redraw);
      markers.place(map.view, map.highlight.page);
      Object.assign(byId("sights").style, { left: `${left}px`, top: `${top}px` });
      map.element.ariaBusy = String(!drawing.isComplete);
    });
  },
};
