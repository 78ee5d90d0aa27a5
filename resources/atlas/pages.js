// The pages, which Hexdesk has written and escaped. Only that of a hex without notes is made here.

const HEX_PAGE_ID = /^(map-\w{10})_(-?\d+)_(-?\d+)$/;

const hexPageId = (mapKey, [column, row]) => `${mapKey}_${column}_${row}`;
const numbersIn = (text) => text.split(",").map(Number);

function countText(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en", { maximumFractionDigits: count < 10 ? 2 : 0 })} ${count === 1 ? one : many}`;
}

const pages = {
  parent: byId("pages"),
  written: {}, // each page's HTML, by id

  // Leaves the pages that have not changed as they are.
  replace(written) {
    for (const id of Object.keys(this.written)) {
      if (!(id in written)) byId(id).remove();
    }
    let previous = null;
    for (const [id, html] of Object.entries(written)) {
      if (html !== this.written[id]) {
        byId(id)?.remove();
        if (previous) previous.insertAdjacentHTML("afterend", html);
        else this.parent.insertAdjacentHTML("afterbegin", html);
      }
      previous = byId(id);
    }
    this.written = { ...written };
  },

  dropPlainHex() {
    this.parent.querySelector(".plain")?.remove();
  },

  find(id) {
    const element = byId(id);
    if (element?.tagName === "ARTICLE") return element;
    const [, key, column, row] = id.match(HEX_PAGE_ID) ?? [];
    return map.views[key] ? this.parent.appendChild(plainHexPage(key, [Number(column), Number(row)])) : null;
  },
};

function plainHexPage(key, hex) {
  const view = map.views[key];
  const { terrain, state } = hexFacts(view.hexes, hex);
  const number = `Hex ${hexNumber(view.grid, hex)}`;
  const facts = (terrain ? [number, state] : [state]).filter(Boolean).join(" · ");
  const page = make(
    "article",
    { id: hexPageId(key, hex), className: "hex plain" },
    make("h2", { tabIndex: -1 }, terrain || number),
    make("p", { className: "facts" }, facts),
  );
  Object.assign(page.dataset, { view: key, hex });
  const regions = [...pages.parent.querySelectorAll(`.region[data-view="${key}"]`)]
    .filter((region) => drawing.encloses(region.dataset.outline, hexCentre(view.grid, hex)))
    .map((region) => make("a", { href: `#${region.id}` }, region.querySelector("h2").textContent));
  if (regions.length) {
    page.append(
      make("p", {}, make("b", {}, "In:"), ...regions.flatMap((link, index) => [index ? ", " : " ", link])),
    );
  }
  return page;
}

// Says on a hex's page how far it is, which changes whenever the party moves.
function showDistance(page) {
  page.querySelector(".distance")?.remove();
  const { grid, party } = map.views[page.dataset.view];
  if (!party) return;
  const hexes = hexDistance(grid, party, numbersIn(page.dataset.hex));
  const far = `${countText(hexes * grid.miles, "mile")} from the party (${countText(hexes, "hex", "hexes")})`;
  const line = make("span", { className: "distance" }, make("br"), hexes ? far : "The party is here");
  page.querySelector(".facts")?.append(line);
}
