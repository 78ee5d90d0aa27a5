// Finds pages by their words, and hexes by their numbers.

const MAX_RESULTS = 60;
const EXCERPT = [24, 70]; // letters before a match, and after it

// Without case, accents or curly quotes. It keeps each letter's place, for marking a match.
function fold(text) {
  return text.replace(/[^ -~]|[A-Z]/g, (letter) =>
    "‘’".includes(letter) ? "'" : letter.normalize("NFD").toLowerCase()[0],
  );
}

const search = {
  field: byId("query"),
  entries: null, // made when first needed

  forget() {
    this.entries = null;
    this.run();
  },

  run() {
    const query = this.field.value.trim();
    const words = fold(query).split(/\s+/).filter(Boolean);
    const found = words.length ? this.matches(words) : [];
    const rows = found.slice(0, MAX_RESULTS).map((entry) => resultRow(entry, words));
    const key = map.view?.outside?.match(HEX_PAGE_ID)[1] ?? map.key; // from a picture, the map that it is on
    const { grid, name } = map.views[key] ?? {};
    const hex = grid && parseHexNumber(query);
    const hexId = hex && hexPageId(key, hex);
    if (hex && !found.some((entry) => entry.id === hexId)) {
      rows.unshift(resultRow({ id: hexId, title: `Hex ${hexNumber(grid, hex)}`, facts: name }, []));
    }
    const count = Math.max(found.length, rows.length);
    const counted = count > rows.length ? `The first ${rows.length} of ${count}` : countText(count, "result");
    byId("result-count").textContent = !query ? "" : count ? counted : "Nothing found";
    byId("results").replaceChildren(...rows);
    pictures.fillIcons(byId("results"));
  },

  // Those with the words in their titles come first.
  matches(words) {
    this.entries ??= [
      ...pages.parent.querySelectorAll("article:not(.contents, .plain, .chapter), #party"),
    ].map(entryOf);
    const rank = ({ foldedTitle }) =>
      2 * words.filter((word) => foldedTitle.includes(word)).length + foldedTitle.startsWith(words[0]);
    return this.entries
      .filter((entry) =>
        words.every((word) => entry.foldedTitle.includes(word) || entry.foldedText.includes(word)),
      )
      .sort((a, b) => rank(b) - rank(a));
  },
};

function entryOf(page) {
  const copy = page.cloneNode(true);
  const icon = copy.querySelector("h2 .icon");
  const title = copy.querySelector("h2").textContent;
  copy.querySelectorAll("h2, figure, .contents, .distance").forEach((part) => part.remove());
  copy.querySelectorAll("p, h3, b, small, dt, dd").forEach((part) => part.after(" "));
  const facts = copy.querySelector(".facts, .quiet")?.textContent ?? "";
  const text = copy.textContent.replace(/\s+/g, " ").trim();
  return { id: page.id, icon, title, facts, text, foldedTitle: fold(title), foldedText: fold(text) };
}

function resultRow({ id, icon, title, facts, text, foldedTitle, foldedText }, words) {
  const word = words.find((each) => !foldedTitle.includes(each));
  let detail = [facts];
  if (word) {
    const start = foldedText.indexOf(word);
    const [end, from] = [start + word.length, Math.max(0, start - EXCERPT[0])];
    const before = from ? `…${text.slice(from, start).replace(/^\S* /, "")}` : text.slice(0, start);
    const after = text.slice(end, end + EXCERPT[1]) + (text.length > end + EXCERPT[1] ? "…" : "");
    detail = [before, make("mark", {}, text.slice(start, end)), after];
  }
  const label = make("span", {}, make("b", { dir: "auto" }, title), make("small", {}, ...detail));
  return make("li", {}, make("a", { href: `#${id}` }, label, icon?.cloneNode(true) ?? ""));
}
