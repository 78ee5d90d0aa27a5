// A map's hexes. A hex is [column, row], and a point is [x, y] in scene units.

const ACROSS = 100; // scene units across a hex

// Centres lie on a lattice of whole numbers, as in hexdesk/grid/layout.py.
function hexNode(grid, [column, row]) {
  if (grid.flat) return [3 * column, 2 * row + ((column + grid.shift) & 1)];
  return [2 * column + ((row + grid.shift) & 1), 3 * row];
}

function hexCentre(grid, hex) {
  return hexNode(grid, hex).map((value, axis) => value * grid.unit[axis]);
}

function hexAt(grid, [x, y]) {
  const column = Math.round(x / grid.unit[0] / (grid.flat ? 3 : 2));
  const row = Math.round(y / grid.unit[1] / (grid.flat ? 2 : 3));
  const near = [-1, 0, 1].flatMap((right) => [-1, 0, 1].map((down) => [column + right, row + down]));
  const gap = (hex) => {
    const centre = hexCentre(grid, hex);
    return Math.hypot(centre[0] - x, centre[1] - y);
  };
  return near.reduce((best, hex) => (gap(hex) < gap(best) ? hex : best));
}

function hexDistance(grid, from, to) {
  const [start, end] = [hexNode(grid, from), hexNode(grid, to)];
  const gaps = start.map((value, axis) => Math.abs(value - end[axis]));
  const [across, along] = grid.flat ? gaps : gaps.reverse();
  return across / 3 + Math.max(0, along - across / 3) / 2;
}

function hexOutline(grid, hex) {
  const [x, y] = hexCentre(grid, hex);
  return `M${grid.corners.map(([right, down]) => `${x + right},${y + down}`).join(" ")}Z`;
}

function columnLetters(column) {
  if (!column) return "";
  return columnLetters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));
}

// These two follow hexdesk/grid/numbering.py.
function hexNumber(grid, hex) {
  if (grid.numbering === "C4" && hex[0] > 0) return columnLetters(hex[0]) + hex[1];
  const runTogether = grid.numbering === "0304" && hex.every((value) => value >= 0 && value < 100);
  return hex.map((value) => String(value).padStart(2, "0")).join(runTogether ? "" : ".");
}

function parseHexNumber(text) {
  const numbers = text.match(/^(-?\d{1,4})\s*[,.]\s*(-?\d{1,4})$/) ?? text.match(/^(\d\d)(\d\d)$/);
  if (numbers) return [Number(numbers[1]), Number(numbers[2])];
  const lettered = text.toUpperCase().match(/^([A-Z]{1,3})(-?\d{1,4})$/);
  if (!lettered) return null;
  const column = [...lettered[1]].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return [column, Number(lettered[2])];
}

// The terrain's name, and how well the hex is known. Either may be empty.
function hexFacts({ rows, terrains, states }, [column, row]) {
  const [first, letters, digits] = rows[row] ?? [0, "", ""];
  const letter = letters[column - first];
  if (letter === undefined) return { terrain: "", state: states[0] };
  return { terrain: terrains[letter], state: states[digits[column - first]] ?? "" };
}
