// What the GM puts over a live page: a message, a slide, the rolls that are asked for, a ping and a notice.

const table = {
  slide: "",

  showText(id, text) {
    Object.assign(byId(id), { hidden: !text, textContent: text });
  },

  showSlide(html = "") {
    if (html !== this.slide) Object.assign(byId("slide"), { hidden: !html, innerHTML: html });
    this.slide = html;
  },

  ask(rolls) {
    const card = ({ title, lines }) =>
      make("section", {}, make("h2", {}, title), ...lines.map((line) => make("p", {}, line)));
    byId("rolls").replaceChildren(...rolls.map(card));
  },

  ping(key, x, y) {
    if (!(key in map.views)) return;
    if (isNarrow.matches && sheet.size === "tall") sheet.resize("low");
    map.open(key);
    sheet.highlight();
    markers.addPing(x, y);
    map.bringIntoSight([x, y]);
    map.redraw();
  },
};
