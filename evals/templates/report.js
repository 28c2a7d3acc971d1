"use strict";
// The address holds the whole view: filters, page and open case. A case's text only ever becomes a text node.
const PAGE = 100;
const byId = (id) => document.getElementById(id);
const cases = JSON.parse(byId("data").textContent);
const controls = [...document.querySelectorAll("#filters [name]")];
cases.forEach((each, place) => Object.assign(each, { place: String(place), words: each.text.join("").toLowerCase() }));

const view = () => new URLSearchParams(location.hash.slice(1));

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

function frontsAgreeWith(each, wanted) {
  const answers = each.fronts.map(([, , answer]) => answer).filter((answer) => answer !== null);
  if (wanted === "disagree") return new Set(answers).size > 1;
  if (wanted === "one") return answers.length === 1;
  return answers.length > 0 && each.fronts.some(([front, , answer]) => front === "reader" && answer === null);
}

function testFor(name, wanted) {
  switch (name) {
    case "search": {
      const words = wanted.toLowerCase().split(/\s+/);
      return (each) => words.every((word) => each.words.includes(word));
    }
    case "set": case "verdict": return (each) => each[name] === wanted;
    case "code": case "fault": return (each) => each.refusal?.[name] === wanted;
    case "cause": return (each) => String(each.cause) === wanted;
    case "fronts": return (each) => frontsAgreeWith(each, wanted);
    default: return (each) => each.fronts.some(([front, verdict]) =>
      front === name && (wanted === "admits" ? verdict !== "refused" : verdict === wanted));
  }
}

const verdictOf = (verdict) => [element("i", `key ${verdict}`), verdict];

function summaryRow(each, isOpen) {
  const [before, fault, after] = each.text;
  const opener = element("button", "opener", each.id);
  opener.setAttribute("aria-expanded", isOpen);
  const said = each.refusal
    ? [each.refusal.code, element("div", "soft", each.refusal.message)]
    : [each.answer, element("span", "soft", ` by the ${each.front}`)];
  const row = element("tr", isOpen ? "case open" : "case",
    element("td", "id", opener),
    element("td", "tight", verdictOf(each.verdict)),
    element("td", "problem", before, fault && element("mark", "", fault), after),
    element("td", "gold", each.gold ?? "none"),
    element("td", "said", said));
  row.dataset.place = each.place;
  return row;
}

function detailRow(each) {
  const part = (title, ...content) => [element("h3", "", title), ...content];
  const step = ([text, equation]) => element("li", "", text, equation && element("code", "", equation));
  const front = ([name, verdict, answer, message]) =>
    element("li", "", element("b", "", name), verdictOf(verdict), `: ${answer ?? message}`);
  const whose = each.refusal?.fault === "text" ? "the text's" : "the reader's";
  const cell = element("td", "",
    each.refusal
      ? part(`Refused: ${whose} fault`, element("p", "", each.refusal.message))
      : part("Steps", element("ol", "steps", each.steps.map(step))),
    each.assumptions.length > 0 &&
      part("Assumed", element("ul", "assumed", each.assumptions.map((text) => element("li", "", text)))),
    each.fronts.length > 0 && part("Each front", element("ul", "fronts", each.fronts.map(front))),
    part("Replay it", element("pre", "command", each.command)));
  cell.colSpan = 5;
  return element("tr", "detail", cell);
}

function draw() {
  const now = view();
  for (const control of controls) {
    const wanted = now.get(control.name) ?? "";
    if (control.value !== wanted) control.value = wanted;
  }
  const tests = controls.filter((control) => control.value).map((control) => testFor(control.name, control.value));
  const found = cases.filter((each) => tests.every((test) => test(each)));
  const pages = Math.max(1, Math.ceil(found.length / PAGE));
  const page = Math.min(pages, Math.max(1, parseInt(now.get("page")) || 1));
  const shown = found.slice((page - 1) * PAGE, page * PAGE);
  byId("cases").tBodies[0].replaceChildren(...shown.flatMap((each) =>
    each.place === now.get("case") ? [summaryRow(each, true), detailRow(each)] : [summaryRow(each, false)]));
  byId("shown").textContent = `${found.length} of ${cases.length} match`;
  byId("page").textContent = `page ${page} of ${pages}`;
  byId("pager").hidden = pages === 1;
  Object.assign(byId("previous"), { value: page - 1, disabled: page === 1 });
  Object.assign(byId("next"), { value: page + 1, disabled: page === pages });
}

function go(changes, replaces = false) {
  const next = view();
  for (const [name, value] of Object.entries(changes)) value ? next.set(name, value) : next.delete(name);
  history[replaces ? "replaceState" : "pushState"](null, "", `#${next}`);
  draw();
}

const showCases = () => byId("listing").scrollIntoView();

let typing = false; // One search is one step of the history, however many keys it took.
byId("filters").addEventListener("input", ({ target }) => {
  go({ [target.name]: target.value, page: "", case: "" }, typing && target.name === "search");
  typing = target.name === "search";
  if (byId("listing").getBoundingClientRect().top < 0) showCases();
});
byId("search").addEventListener("blur", () => (typing = false));
byId("pager").addEventListener("click", ({ target }) => {
  if (!target.value) return;
  go({ page: target.value, case: "" });
  showCases();
});
byId("cases").addEventListener("click", ({ target }) => {
  const place = target.closest("tr.case")?.dataset.place;
  if (place === undefined || (!target.matches("button") && String(getSelection()))) return;
  const rowAt = () => document.querySelector(`tr[data-place="${place}"]`);
  const top = rowAt().getBoundingClientRect().top;
  go({ case: view().get("case") === place ? "" : place }, true);
  scrollBy(0, rowAt().getBoundingClientRect().top - top); // A case that closed above it must not move it.
  rowAt().querySelector("button").focus({ preventScroll: true });
});
document.addEventListener("click", ({ target }) => {
  if (target.closest('a[href^="#"]')) setTimeout(showCases);
});
addEventListener("popstate", () => {
  typing = false;
  draw();
});
new ResizeObserver(() => byId("listing").style.setProperty("--filters", `${byId("filters").offsetHeight}px`))
  .observe(byId("filters"));
draw();
if (location.hash.length > 1) (document.querySelector("tr.open") ?? byId("listing")).scrollIntoView();
