"use strict";
// Moves through the events. The position after the last event is the result.
const PLAY_PAUSE = 350; // milliseconds
const ZOOM_STEP = 1.25;
const MOST_ZOOM = 4;
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const { events, start, whole } = JSON.parse(byId("data").textContent);
const end = events.length + 1;
const words = all(".word");
const stepped = all(".word, #bars i, [data-after]");
const drawn = all("[data-at]");
let position = start;
let player = null;
let zoom = 1;

function fill(id, text) {
  const value = byId(id);
  value.textContent = text;
  value.hidden = value.previousElementSibling.hidden = !text;
}

function showReader(event) {
  const atResult = position === end;
  const word = document.querySelector(".word.current");
  byId("count").textContent = atResult ? "done" : `event ${position} of ${events.length}`;
  byId("call").textContent = atResult
    ? byId("verdict").textContent
    : `${event.call}(${event.token === null ? "" : JSON.stringify(event.token)})`;
  for (const state of all("#states li")) {
    state.classList.toggle("current", state.dataset.state === event?.after);
    state.classList.toggle("left", state.dataset.state === event?.before && !atResult);
  }
  const kind = { end_sentence: "of the sentence", finalize: "of the text" }[event?.call] ?? "live";
  fill("readings", event && event.call !== "begin_sentence" ? `${event.readings} ${kind}` : "");
  fill("spent", word?.title ?? "");
  fill("expected", event?.expected.join(", ") ?? "");
  fill("stuck", event?.refusal ? `${event.refusal.code}: ${event.refusal.message}` : "");
}

// Scrolls the box alone, so that the page stays still.
function keepInView(element, box) {
  if (!element) return;
  const inner = element.getBoundingClientRect();
  const outer = box.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 2;
  if (inner.left < outer.left || inner.right > outer.right) box.scrollLeft += inner.left - outer.left - outer.width / 2;
}

// With `showsAll`, what lies ahead is not dimmed: a refusal opens at its word, with all that was understood.
function go(wanted, showsAll = false) {
  position = Math.min(Math.max(wanted, 1), end);
  const event = events[position - 1] ?? events.at(-1);
  const readUpTo = position === end || showsAll ? Infinity : event.span[1];
  document.body.classList.toggle("reading", readUpTo < Infinity);
  for (const element of stepped) {
    const number = Number(element.dataset.event ?? element.dataset.after);
    element.classList.toggle("ahead", number > position && !showsAll);
    element.classList.toggle("current", number === position);
  }
  for (const element of drawn) element.classList.toggle("ahead", Number(element.dataset.at) > readUpTo);
  showReader(event);
  const frames = all("#frames li:not(.ahead)");
  byId("no-frames").hidden = frames.length > 0;
  byId("position").value = position;
  keepInView(all(".word:not(.ahead)").findLast((word) => word.dataset.event <= position), byId("text"));
  keepInView(frames.find((frame) => frame.dataset.after >= position) ?? frames.at(-1), byId("frames"));
  showNewestNode();
  if (position === end) pause();
}

function showNewestNode() {
  const nodes = all(".diagram:not([hidden]) .node:not(.ahead)").sort((a, b) => a.dataset.at - b.dataset.at);
  const newest = nodes.find((node) => node.matches(".asked")) ?? nodes.at(-1);
  keepInView(newest, newest?.closest(".diagram"));
}

const shownDiagram = () => document.querySelector(".diagram:not([hidden])");

function zoomThatFits() {
  const box = shownDiagram();
  const { width, height } = box.firstElementChild.viewBox.baseVal;
  return Math.min(1, box.clientWidth / width, parseFloat(getComputedStyle(box).maxHeight) / height);
}

// The middle of the view stays where it is.
function setZoom(wanted) {
  const box = shownDiagram();
  const next = Math.min(Math.max(wanted, zoomThatFits()), MOST_ZOOM);
  const x = ((box.scrollLeft + box.clientWidth / 2) * next) / zoom;
  const y = ((box.scrollTop + box.clientHeight / 2) * next) / zoom;
  byId("graph").style.setProperty("--zoom", (zoom = next));
  box.scrollTo(x - box.clientWidth / 2, y - box.clientHeight / 2);
}

function pause() {
  clearInterval(player);
  player = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (player) return pause();
  if (position === end) go(1);
  player = setInterval(() => go(position + 1), PLAY_PAUSE);
  byId("play").textContent = "Pause";
}

function jump(wanted) {
  pause();
  go(wanted);
}

function sentenceEnd(direction) {
  const ends = events.filter((event) => event.call === "end_sentence").map((event) => event.number);
  return direction > 0 ? (ends.find((n) => n > position) ?? end) : (ends.findLast((n) => n < position) ?? 1);
}

function pointAt(target) {
  const listed = target.closest?.("[data-spans]")?.dataset.spans;
  const spans = listed ? listed.split(" ").map((span) => span.split("-").map(Number)) : [];
  for (const word of words) {
    word.classList.toggle("pointed", spans.some(([from, to]) => from <= word.dataset.start && word.dataset.end <= to));
  }
  keepInView(all(".word.pointed").at(-1), byId("text"));
}

document.addEventListener("keydown", (key) => {
  if (key.altKey || key.ctrlKey || key.metaKey || key.target.matches("select")) return;
  const step = (direction) => jump(key.shiftKey ? sentenceEnd(direction) : position + direction);
  const action = {
    ArrowRight: () => step(1),
    ArrowLeft: () => step(-1),
    Home: () => jump(1),
    End: () => jump(end),
    " ": key.target.matches("button") ? null : playOrPause,
  }[key.key];
  if (!action) return;
  key.preventDefault();
  action();
});
document.addEventListener("click", (click) => {
  const number = click.target.closest("[data-event]")?.dataset.event;
  if (number) jump(Number(number));
  if (click.detail) click.target.closest("button")?.blur(); // After a click, Space still means play.
});
byId("bars").addEventListener("pointermove", (move) => {
  if (move.buttons === 1 && move.target.dataset.event) jump(Number(move.target.dataset.event));
});
document.addEventListener("pointerover", (over) => pointAt(over.target));
document.addEventListener("focusin", (focus) => pointAt(focus.target));
byId("first").onclick = () => jump(1);
byId("back").onclick = () => jump(position - 1);
byId("play").onclick = playOrPause;
byId("forward").onclick = () => jump(position + 1);
byId("last").onclick = () => jump(end);
byId("position").oninput = (input) => jump(Number(input.target.value));
byId("candidate")?.addEventListener("change", (change) => {
  all(".diagram").forEach((diagram, place) => (diagram.hidden = place !== change.target.selectedIndex));
  showNewestNode();
});
if (shownDiagram()) {
  byId("smaller").onclick = () => setZoom(zoom / ZOOM_STEP);
  byId("larger").onclick = () => setZoom(zoom * ZOOM_STEP);
  byId("fit").onclick = () => setZoom(0);
}
go(start, whole);
