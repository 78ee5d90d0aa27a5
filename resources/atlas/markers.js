// The tokens and tags over the map, which keep their size as it zooms.

const SIGNS = { quest: "!", rumour: "?", pin: "•" };
const MAX_MARKERS = 150; // on the screen at once
const MAX_LETTERS = 30;
const WORDS_FROM = 30; // pixels a hex
const PICTURE_WORDS_FROM = 560; // pixels across a picture

const markers = {
  layer: byId("markers"),
  list: [], // each has `x` and `y`, and an `element` once it has been in sight

  set(list) {
    const pings = this.list.filter((marker) => marker.kind === "ping");
    this.list = [...list.map((marker) => ({ ...marker })), ...pings];
    this.layer.replaceChildren(...pings.map((ping) => ping.element));
  },

  addPing(x, y) {
    const ping = { kind: "ping", x, y, element: make("div", { className: "marker ping" }, make("i")) };
    ping.element.onanimationend = () => {
      ping.element.remove();
      this.list = this.list.filter((marker) => marker !== ping);
    };
    this.list.push(ping);
    this.layer.append(ping.element);
  },

  place(view, chosenPage) {
    const hexPixels = camera.zoom * ACROSS;
    const isFar = view?.picture ? view.bounds[2] * camera.zoom < PICTURE_WORDS_FROM : hexPixels < WORDS_FROM;
    this.layer.classList.toggle("far", isFar);
    this.layer.style.setProperty("--hex", `${hexPixels}px`);
    let room = MAX_MARKERS;
    // From the last, which is the party's token, so that a crowd never leaves that out.
    for (let index = this.list.length - 1; index >= 0; index--) {
      const marker = this.list[index];
      const [x, y] = camera.toScreen([marker.x, marker.y]);
      const isNear = x > -150 && x < camera.width + 150 && y > -50 && y < camera.height + 100;
      const isShown = marker.kind === "ping" || (isNear && room-- > 0);
      if (isShown && !marker.element) marker.element = this.layer.appendChild(markerElement(marker));
      if (!marker.element) continue;
      marker.element.hidden = !isShown;
      marker.element.classList.toggle("chosen", marker.page === chosenPage);
      marker.element.style.zIndex = marker.page === chosenPage && view.picture ? this.list.length : index;
      marker.element.style.transform = `translate(${x}px, ${y}px)`;
    }
  },
};

function markerElement({ kind, text, page, picture, sign, colour, row }) {
  const letters = [...text];
  const words = letters.length > MAX_LETTERS ? `${letters.slice(0, MAX_LETTERS - 1).join("")}…` : text;
  const face = picture
    ? make("img", { src: pictures.address(picture), alt: text, draggable: false })
    : make(
        "span",
        { className: "tag" },
        make("b", {}, sign ?? SIGNS[kind] ?? ""),
        make("span", { dir: "auto" }, words),
      );
  const element = make("div", { className: `marker ${kind}`, title: text }, face);
  element.dataset.page = page;
  if (colour) {
    element.style.setProperty("--mover", colour);
    element.style.setProperty("--row", row);
  }
  return element;
}
