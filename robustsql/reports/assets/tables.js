// Sorts and filters the tables of a report.

// More rows than this would fill a printout. report.css has the same number.
const MOST_PRINTED_ROWS = 200;
const COMPARISONS = {
  ">=": (order) => order >= 0,
  "<=": (order) => order <= 0,
  "!=": (order) => order !== 0,
  "<>": (order) => order !== 0,
  "==": (order) => order === 0,
  ">": (order) => order > 0,
  "<": (order) => order < 0,
  "=": (order) => order === 0,
};
const SIGN = Object.keys(COMPARISONS).join("|");
// A quote inside quotes is doubled. A phone's keyboard types curly ones.
const QUOTED = `["“](?:[^"”]|"")*["”]|(?<=^|[\\s=])'[^']*'(?=\\s|$)`;
const collator = new Intl.Collator("en", { numeric: true });

const folded = (text) => text.trim().replace(/\s+/g, " ").toLowerCase();
const unquoted = (text) =>
  new RegExp(`^(?:${QUOTED})$`).test(text) ? text.slice(1, -1).replaceAll('""', '"') : text;
const counted = (number) => number.toLocaleString("en");
const itemsIn = (element) => [...element.querySelectorAll("[data-item]")];

class FilterError extends Error {}

function sortBy(table, header) {
  const isNumber = header.classList.contains("n");
  const before = header.getAttribute("aria-sort");
  const isDescending = before ? before === "ascending" : isNumber;
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", isDescending ? "descending" : "ascending");

  const place = header.cellIndex;
  const keyed = [...table.tBodies[0].rows].map((row) => {
    const cell = row.cells[place];
    return { row, text: cell.textContent, number: Number(cell.dataset.n) };
  });
  keyed.sort((a, b) => {
    // An empty cell goes last in both directions.
    if (!a.text || !b.text) return !a.text - !b.text;
    const order = isNumber ? numberOrder(a.number, b.number) : collator.compare(a.text, b.text);
    return isDescending ? -order : order;
  });
  table.tBodies[0].replaceChildren(...keyed.map((each) => each.row));
}

function numberOrder(a, b) {
  return (a > b) - (a < b);
}

// An item is chosen by its name, or by its id.
function holdsItem(element, wanted) {
  return itemsIn(element).some((item) =>
    [item.textContent, item.dataset.item].some((name) => folded(name) === wanted),
  );
}

function numberTest(header, sign, typed) {
  const heading = header.textContent;
  const isShare = header.hasAttribute("data-share");
  const digits = typed.replace(/\s*%$/, "").replace(/,(?=\d{3}\b)/g, "");
  if (!/^[-+]?(\d+\.?\d*|\.\d+)$/.test(digits) || /^[-+]?0,/.test(typed)) {
    throw new FilterError(`Compare ${heading} with a number, such as 1.5, and not “${typed}”.`);
  }
  if (typed.endsWith("%") && !isShare) {
    throw new FilterError(`${heading} is not a percentage. Leave out the %.`);
  }
  const isPercent = isShare && (typed.endsWith("%") || Math.abs(digits) > 1);
  const limit = Number(isPercent ? `${digits}e-2` : digits);
  const shownLimit = isShare ? Number((100 * limit).toPrecision(10)) : limit;
  return {
    words: `${heading} ${sign} ${shownLimit}${isShare ? "%" : ""}`,
    passes(row) {
      const cell = row.cells[header.cellIndex];
      if (!cell.textContent) return false;
      // A figure that is typed as it is shown equals it, though the cell is rounded.
      const isAsShown = Number(cell.textContent.replace(/[,%]/g, "")) === shownLimit;
      const isEquality = !/^[<>]=?$/.test(sign);
      const order = isEquality && isAsShown ? 0 : numberOrder(Number(cell.dataset.n), limit);
      return COMPARISONS[sign](order);
    },
  };
}

function textTest(header, sign, typed) {
  const wanted = { true: "yes", false: "no" }[folded(typed)] ?? folded(typed);
  return {
    words: `${header.textContent} ${sign} “${typed}”`,
    passes(row) {
      const cell = row.cells[header.cellIndex];
      const text = folded(cell.textContent);
      const isEqual = [wanted, folded(typed)].includes(text) || holdsItem(cell, folded(typed));
      return COMPARISONS[sign](isEqual ? 0 : collator.compare(text, wanted) || 1);
    },
  };
}

// What is left between the tests: an item if it names one, and otherwise words or a quoted phrase.
function wordTests(typed, items) {
  const parts = items.has(folded(typed)) ? [typed] : typed.split(new RegExp(`(${QUOTED})`));
  return parts.filter(folded).flatMap((part) => {
    const name = items.has(folded(part)) ? part.trim() : unquoted(part);
    if (items.has(folded(name))) {
      return { words: `the item “${name.trim()}”`, passes: (row) => holdsItem(row, folded(name)) };
    }
    return (name === part ? folded(part).split(/,? /) : [folded(name)]).map((word) => ({
      words: `the text “${word}”`,
      passes: (row) => [...row.cells].some((cell) => folded(cell.textContent).includes(word)),
    }));
  });
}

// Each test has the `words` that it was understood as, and says whether a row `passes`.
function testsIn(typed, headers, items) {
  if (items.has(folded(typed))) return wordTests(typed, items);
  const byName = new Map(
    headers.flatMap((header) =>
      [header.textContent, header.dataset.column].map((name) => [spaced(name), header]),
    ),
  );
  const names = [...byName.keys()].sort((a, b) => b.length - a.length);
  const name = names.map((each) => each.replace(/\W/g, "[ _]+")).join("|");
  const value = `${QUOTED}|[-+.,\\d]+\\s*%|\\S*`;
  const pattern = new RegExp(`${QUOTED}|(?<!\\S)(${name})\\s*(${SIGN})\\s*(${value})`, "gi");
  const tests = [];
  const rest = typed.replace(pattern, (whole, column, sign, given) => {
    if (!column) return whole;
    const header = byName.get(spaced(column));
    if (!given) throw new FilterError(`Type what to compare ${header.textContent} with.`);
    const test = header.classList.contains("n") ? numberTest : textTest;
    tests.push(test(header, sign, unquoted(given.replace(/,$/, ""))));
    return "\n";
  });
  const phrases = rest.split("\n").map((each) => (tests.length ? withoutAnd(each) : each));
  for (const phrase of phrases.filter((each) => !items.has(folded(each)))) {
    const bare = phrase.replace(new RegExp(QUOTED, "g"), "");
    const [, column] = bare.match(new RegExp(`(\\w+)\\s*(?:${SIGN})\\s*[-\\w.]`)) ?? [];
    if (column) {
      const headings = headers.map((header) => header.textContent).join(", ");
      throw new FilterError(`There is no column “${column}”. Choose from: ${headings}.`);
    }
    if (tests.length && /^\s*or(\s|$)|\sor\s*$/i.test(bare)) {
      throw new FilterError("A row must pass every test, so “or” cannot join two.");
    }
  }
  return [...phrases.flatMap((phrase) => wordTests(phrase, items)), ...tests];
}

function spaced(name) {
  return folded(name.replaceAll("_", " "));
}

function withoutAnd(phrase) {
  return phrase.replace(/^\s*and(\s|$)|\sand\s*$/gi, "");
}

function setUpFilter(listing, headers, rows) {
  const input = listing.querySelector("input");
  const shownItems = itemsIn(listing);
  const names = [...new Set(shownItems.map((item) => item.textContent))].sort(collator.compare);
  const items = new Set([...names, ...shownItems.map((item) => item.dataset.item)].map(folded));
  items.delete("");
  listing.querySelector("datalist").append(...names.map((name) => new Option(name, name)));

  function update() {
    let tests = [{ passes: () => false }];
    const understood = listing.querySelector(".understood");
    try {
      tests = testsIn(input.value, headers, items);
      const words = tests.map((test) => test.words).join(" and ");
      understood.textContent = words && `Rows with ${words}.`;
    } catch (error) {
      if (!(error instanceof FilterError)) throw error;
      understood.textContent = error.message;
    }
    understood.classList.toggle("fault", tests.some((test) => !test.words));
    for (const row of rows) row.hidden = !tests.every((test) => test.passes(row));
    const shown = rows.filter((row) => !row.hidden).length;
    listing.querySelector("output").value = `${counted(shown)} of ${counted(rows.length)}`;
    listing.classList.toggle("is-long", shown > MOST_PRINTED_ROWS);
  }

  input.addEventListener("input", update);
  // After Back, a browser may put the text in the box again without an input event.
  window.addEventListener("pageshow", () => setTimeout(update));
  listing.querySelector("tbody").addEventListener("click", ({ target }) => {
    if (target.matches("[data-item]") && getSelection().isCollapsed) {
      input.value = target.textContent;
      update();
    }
  });
  update();
}

function setUpListing(listing) {
  const table = listing.querySelector("table");
  const headers = [...table.tHead.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  for (const header of headers) {
    header.addEventListener("click", () => sortBy(table, header));
    // On a phone each row is a card, in which a cell carries its heading.
    const [place, heading] = [header.cellIndex, header.textContent];
    for (const row of rows) row.cells[place].dataset.heading = heading;
  }
  if (listing.querySelector("input")) setUpFilter(listing, headers, rows);
}

document.querySelectorAll(".listing").forEach(setUpListing);
