"use strict";

const PNG_WIDTH = 1320;
const TEST = /([a-z_]+)\s*(>=|<=|>|<|=)\s*(-?[\d.]+)(%?)/g;
const COMPARISONS = {
  ">=": (a, b) => a >= b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  "<": (a, b) => a < b,
  "=": (a, b) => a === b,
};
const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(table, header) {
  const isNumber = header.classList.contains("n");
  const before = header.getAttribute("aria-sort");
  const isDescending = before ? before === "ascending" : isNumber;
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", isDescending ? "descending" : "ascending");

  const rows = [...table.tBodies[0].rows].sort((first, second) => {
    const [a, b] = [first, second].map((row) => row.cells[header.cellIndex]);
    // An empty cell goes last in both directions.
    if (!a.textContent || !b.textContent) return !a.textContent - !b.textContent;
    const order = isNumber
      ? a.dataset.n - b.dataset.n
      : collator.compare(a.textContent, b.textContent);
    return isDescending ? -order : order;
  });
  table.tBodies[0].append(...rows);
}

// A row stays if it holds every word and passes every test, such as "lift > 2".
function filter(table, typed) {
  const columns = [...table.tHead.rows[0].cells].map((header) => header.dataset.column);
  const tests = [];
  const rest = typed.toLowerCase().replace(TEST, (whole, column, sign, digits, percent) => {
    if (!columns.includes(column)) return whole;
    const limit = Number(percent ? `${digits}e-2` : digits);
    const place = columns.indexOf(column);
    tests.push((row) => COMPARISONS[sign](Number(row.cells[place].dataset.n), limit));
    return " ";
  });
  const words = rest.split(/\s+/);
  let shown = 0;
  for (const row of table.tBodies[0].rows) {
    const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
    row.hidden = !(words.every((word) => text.includes(word)) && tests.every((test) => test(row)));
    shown += !row.hidden;
  }
  return shown;
}

function setUpListing(listing) {
  const table = listing.querySelector("table");
  for (const header of table.tHead.rows[0].cells) {
    header.addEventListener("click", () => sortBy(table, header));
  }
  const input = listing.querySelector("input");
  if (!input) return;
  const update = () => {
    const counts = [filter(table, input.value), table.tBodies[0].rows.length];
    listing.querySelector("output").value = counts.map((n) => n.toLocaleString("en")).join(" of ");
  };
  input.addEventListener("input", update);
  update();
}

async function asPng(svgText) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svgText)}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = PNG_WIDTH;
  canvas.height = Math.round((PNG_WIDTH * image.height) / image.width);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

async function save(figure, format) {
  const svgText = new XMLSerializer().serializeToString(figure.querySelector("svg"));
  const file =
    format === "png" ? await asPng(svgText) : new Blob([svgText], { type: "image/svg+xml" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `${figure.dataset.file}.${format}`;
  link.click();
}

function openStep(hash) {
  const step = document.getElementById(hash.slice(1));
  for (let each = step; each; each = each.parentElement.closest("details")) each.open = true;
  step?.scrollIntoView();
}

document.documentElement.classList.add("has-script");
document.querySelectorAll(".listing").forEach(setUpListing);
for (const button of document.querySelectorAll("[data-save]")) {
  button.addEventListener("click", () => save(button.closest("figure"), button.dataset.save));
}
for (const link of document.querySelectorAll('a[href^="#step-"]')) {
  link.addEventListener("click", () => openStep(link.hash));
}
openStep(location.hash);
