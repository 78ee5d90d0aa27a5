// Opens the page that the address names, so that links and the browser's Back button do all the navigating.
// The address is "#page", "#/map" for a map alone, or "#page/map" for a recap's way on one of several maps.

const SWIPE = 30; // pixels
const isNarrow = matchMedia("(max-width: 639.9px)");

const sheet = {
  element: byId("sheet"),
  book: byId("book"),
  page: null,
  covered: 0, // pixels of the map
  visited: [], // the addresses that Back leads through, each with how far its page was scrolled
  wasTapped: false, // the page was opened from the map, which should then keep its zoom and the focus

  get size() {
    return this.element.dataset.size;
  },

  resize(size) {
    this.element.dataset.size = size;
    byId("handle").ariaExpanded = String(size === "tall");
    this.covered = isNarrow.matches && size === "low" ? this.element.offsetHeight : 0;
    map.measure();
  },

  // One tap after another takes one step of the browser's history.
  openFromMap(id) {
    if (location.hash === `#${id}`) return;
    this.wasTapped = true;
    if (this.page?.matches(".hex, .pin")) {
      this.visited.pop();
      location.replace(`#${id}`);
    } else location.hash = id;
  },

  follow() {
    const { visited, wasTapped } = this;
    if (visited.at(-1)) visited.at(-1).scroll = this.book.scrollTop;
    if (visited.at(-2)?.address === location.hash) visited.pop();
    else if (visited.at(-1)?.address !== location.hash) visited.push({ address: location.hash, scroll: 0 });
    byId("back").disabled = !/^#[^/]/.test(visited.at(-2)?.address ?? "");
    this.wasTapped = false;
    const hadFocus = this.element.contains(document.activeElement);
    const page = this.show();
    const viewKey = location.hash.split("/")[1] ?? page?.dataset.view;
    const hasView = viewKey in map.views;
    this.resize(page ? (hasView ? "low" : "tall") : "closed");
    this.book.scrollTop = visited.at(-1).scroll;
    if (hasView) map.open(viewKey);
    this.highlight();
    if (hasView) aimAt(page, wasTapped);
    if (page?.id === "search") {
      search.run();
      search.field.select();
    }
    if (page && !wasTapped) page.querySelector("h2, input").focus({ preventScroll: true });
    if (!page && hadFocus) map.element.focus();
  },

  // After new data, the same page stays open if it is still there.
  refresh() {
    const scroll = this.book.scrollTop;
    const page = this.show();
    if (!page) this.resize("closed");
    else if (this.size === "closed") this.resize(page.dataset.view ? "low" : "tall");
    this.book.scrollTop = scroll;
    this.highlight();
  },

  show() {
    this.page?.classList.remove("open");
    pages.dropPlainHex();
    const page = (this.page = pages.find(location.hash.slice(1).split("/")[0]));
    if (page) {
      page.classList.add("open");
      pictures.fillIcons(page);
      if (page.matches(".hex")) showDistance(page);
    }
    return page;
  },

  highlight() {
    const { page } = this;
    const { view, hex, outline, ways } = page?.dataset ?? {};
    const isHere = view === map.key && map.view;
    map.setHighlight({
      page: page?.id,
      way: ways && JSON.parse(ways)[map.key],
      outline: isHere && (hex ? hexOutline(map.view.grid, numbersIn(hex)) : outline),
    });
    const tab = tabOf(page);
    for (const link of byId("tabs").querySelectorAll("a"))
      link.ariaCurrent = link.hash === tab ? "page" : null;
  },
};

// The address of the tab that lists a page. That of the map is empty.
function tabOf(page) {
  if (page?.id === "search") return null;
  if (page?.matches(".chapter, #places")) return `#${page.id}`;
  const listing = page && pages.parent.querySelector(`.chapter .rows a[href="#${page.id}"]`);
  return listing ? `#${listing.closest("article").id}` : "";
}

function aimAt(page, wasTapped) {
  const { hex, point } = page?.dataset ?? {};
  const { way, outline } = map.highlight;
  if (hex && wasTapped) map.bringIntoSight(hexCentre(map.view.grid, numbersIn(hex)));
  else if (hex) map.showHex(numbersIn(hex));
  else if (point) map.bringIntoSight(numbersIn(point));
  else if (way || outline) camera.glideTo(camera.fitting(boxOfPath(way || outline, ACROSS), USUAL_ZOOM));
}

function listenToSheet() {
  let start = null;
  const handle = byId("handle");
  handle.addEventListener("pointerdown", (event) => {
    start = event.clientY;
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener("pointerup", (event) => {
    const down = event.clientY - start;
    if (down < -SWIPE) sheet.resize("tall");
    else if (down > SWIPE && sheet.size === "tall" && sheet.page.dataset.view) sheet.resize("low");
    else if (down > SWIPE) location.hash = "";
    else start = null;
  });
  handle.addEventListener("click", () => {
    if (start === null) sheet.resize(sheet.size === "tall" ? "low" : "tall");
    start = null;
  });
  addEventListener("click", (event) => {
    // The map may have moved since, and the address would not change.
    if (event.target.closest("a")?.getAttribute("href") !== location.hash) return;
    event.preventDefault();
    sheet.follow();
  });
  byId("back").addEventListener("click", () => history.back());
  addEventListener("hashchange", () => sheet.follow());
}
