// Starts the page. `atlas` is all that a live view's script needs.

const NO_DATA = { status: { title: "Hexdesk", today: "" }, maps: {}, tabs: "", dials: "", pages: {} };

let shown = null; // the last data
let shownMap; // the map that the GM last put on the screen in place of the party's

function show(data, { map: otherMap } = {}) {
  const [before, partyBefore] = [shown, map.partyMarker];
  shown = data === NO_DATA ? null : { ...data };
  pictures.addresses = data.pictures ?? {};
  if (data.pages) pages.replace(data.pages);
  if (data.tabs !== before?.tabs) byId("chapter-tabs").innerHTML = data.tabs;
  if (data.dials !== before?.dials) byId("dials").innerHTML = data.dials;
  const { title, today, dayLeft, moons } = data.status;
  byId("title").textContent = title;
  const facts = [...today.split(" · "), ...(data.pages ? [moons, dayLeft] : [])].filter(Boolean);
  byId("today").replaceChildren(
    ...facts.flatMap((fact, index) => [index ? " · " : "", make("span", {}, fact)]),
  );
  if (data.pages) document.title = title;
  map.measure();
  map.setViews(data.maps, data.home, data.message);

  const party = map.partyMarker;
  const hasMoved = party && partyBefore && (party.x !== partyBefore.x || party.y !== partyBefore.y);
  if (otherMap !== shownMap || data.home !== before?.home) map.open(otherMap ?? data.home);
  shownMap = otherMap;
  if (hasMoved && map.key === data.home) map.bringIntoSight([party.x, party.y]);
  table.showSlide(data.slide);
  search.forget();
  if (sheet.visited.length || !shown) sheet.refresh();
  else sheet.follow();
}

function blank(isBlank) {
  byId("blank").hidden = !isBlank;
  if (!isBlank) return;
  map.open(undefined); // which remembers where the camera was
  show(NO_DATA);
  table.ask([]);
  pictures.images.clear();
}

function onTap(pixel, target) {
  if (!map.view) return;
  const markerPage = target?.closest(".marker")?.dataset.page;
  const [left, top, right, bottom] = map.view.edges ?? [];
  const [x, y] = camera.toScene(pixel);
  if (markerPage) sheet.openFromMap(markerPage);
  else if (x > left && x < right && y > top && y < bottom)
    sheet.openFromMap(hexPageId(map.key, hexAt(map.view.grid, [x, y])));
  else location.hash = "";
}

const zoomBy = (factor) => camera.glideTo(camera.zoomed(factor));

function findParty() {
  map.showParty();
  sheet.highlight();
}

function onKey(event) {
  const isTyping = event.target === search.field;
  const keys = {
    Escape: () => (location.hash = ""),
    ...(isTyping
      ? { Enter: () => byId("results").querySelector("a")?.click() }
      : {
          "/": () => (location.hash = "search"),
          "+": () => zoomBy(ZOOM_STEP),
          "=": () => zoomBy(ZOOM_STEP),
          "-": () => zoomBy(1 / ZOOM_STEP),
          0: () => map.showAll(),
          ...(sheet.element.contains(event.target) ? {} : { Home: findParty }),
        }),
  };
  if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  event.preventDefault();
  keys[event.key]();
}

function start() {
  camera.onMove = map.redraw;
  camera.covered = () => sheet.covered;
  sheet.resize("closed");
  listenToGestures(map.element, onTap);
  listenToSheet();
  new ResizeObserver(() => sheet.resize(sheet.size)).observe(map.element);
  addEventListener("keydown", onKey);
  addEventListener("beforeprint", () => pictures.fillIcons(pages.parent));
  search.field.addEventListener("input", () => search.run());
  byId("zoom-in").addEventListener("click", () => zoomBy(ZOOM_STEP));
  byId("zoom-out").addEventListener("click", () => zoomBy(1 / ZOOM_STEP));
  byId("zoom-all").addEventListener("click", () => map.showAll());
  byId("find-party").addEventListener("click", findParty);
  // A phone raises its keyboard only for a focus that comes straight from a tap.
  byId("search-link").addEventListener("click", (event) => {
    event.preventDefault();
    if (location.hash !== "#search") history.pushState(null, "", "#search");
    sheet.follow();
  });
  sheet.book.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="http" i]');
    if (link) link.target = "_blank";
  });
  const data = JSON.parse(byId("data").textContent);
  byId("data").remove();
  if (data) show(data);
}

window.atlas = {
  show,
  blank,
  ping: table.ping,
  ask: table.ask,
  notice: (text) => table.showText("notice", text),
  lookAt(key, x, y) {
    if (key === map.key) camera.glideTo(camera.lookingAt([x, y]));
  },
};
start();
