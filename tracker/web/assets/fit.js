// Sizes what varies in length, so that a TV shows all of it, as large as there is room for.
"use strict";

const wideSheet = document.querySelector("link[href='wide.css']");
const ROW = 1.6; // A seat's height in wide.css, in em.
const LONGEST_ROW = 19; // In em.
const MAP_FONT = 18; // In the picture's own units.

function rem() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

function all(selector) {
  return Array.from(document.querySelectorAll(selector));
}

// How many em a row needs. A few very long ones are cut short, so that they do not shrink the rest.
function rowWidth(columns) {
  columns.classList.add("measuring");
  const em = parseFloat(getComputedStyle(columns).fontSize);
  const widths = all(".seat").map((seat) => seat.offsetWidth / em + 0.5);
  columns.classList.remove("measuring");
  const usual = widths.filter((width) => width <= LONGEST_ROW);
  return Math.max(...usual, usual.length < widths.length ? LONGEST_ROW - 3 : 8);
}

function isCut(element) {
  return element.scrollWidth > element.clientWidth;
}

function isTooTall(element) {
  return element.scrollHeight > element.clientHeight + 1;
}

function fitOrder(columns) {
  const headings = all(".order h2").length;
  const rows = all(".seat").length + headings;
  document.querySelector(".board").classList.toggle("crowded", rows > 18);
  const width = rowWidth(columns);
  let best = { size: 0, count: 1 };
  for (let count = 1; count <= 6; count++) {
    // A heading never ends a column, which may cost a row.
    const perColumn = Math.ceil((rows + (count > 1 ? headings - 1 : 0)) / count);
    const tallest = (columns.clientHeight - 1) / perColumn / ROW;
    const size = Math.min(tallest, columns.clientWidth / count / width, 3 * rem());
    if (size > best.size * 1.05) best = { size, count };
  }
  columns.style.columnCount = best.count;
  columns.style.fontSize = `${Math.floor(Math.max(best.size, 0.6 * rem()))}px`;
  // A name that would be squeezed by its tags keeps over half of the row, and they shrink instead.
  all(".seat")
    .filter((seat) => seat.querySelector(".tag") && isCut(seat.querySelector(".name bdi")))
    .forEach((seat) => seat.classList.add("cramped"));
  const holder = columns.querySelector(".now");
  if (holder && isCut(columns)) holder.scrollIntoView({ inline: "center" });
}

function shrinkWhile(overflows, element, least) {
  let size = parseFloat(getComputedStyle(element).fontSize);
  while (overflows(element) && size * 0.92 >= least) {
    size *= 0.92;
    element.style.fontSize = `${size}px`;
  }
}

function fitMap(picture, isWide) {
  const panel = picture.parentNode;
  panel.classList.remove("listed");
  const room = picture.getBoundingClientRect();
  const needs = picture.viewBox.baseVal;
  const font = MAP_FONT * Math.min(room.width / needs.width, room.height / needs.height);
  panel.classList.toggle("listed", font < (isWide ? 0.5 * rem() : 12));
  if (font > 2 * rem()) picture.style.maxWidth = `${(needs.width * 2 * rem()) / MAP_FONT}px`;
  // The boxes were planned for letters of a usual width.
  for (const text of all(".map:not(.listed) .state text")) {
    const most = text.parentNode.querySelector("rect").width.baseVal.value - 12;
    if (text.getComputedTextLength() > most) {
      text.setAttribute("textLength", most);
      text.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
  }
}

function hideCutLines(log) {
  for (const line of Array.from(log.children).slice(1)) {
    if (line.offsetTop + line.offsetHeight > log.clientHeight + 4) line.style.visibility = "hidden";
  }
}

function fit() {
  const isWide = matchMedia(wideSheet.media).matches;
  all("#view [style]").forEach((element) => element.removeAttribute("style"));
  all(".cramped").forEach((seat) => seat.classList.remove("cramped"));
  if (isWide) all(".columns").forEach(fitOrder);
  all(".map svg").forEach((picture) => fitMap(picture, isWide));
  if (isWide) {
    all(".turn p").forEach((name) => shrinkWhile(isCut, name, 1.4 * rem()));
    all(".states, aside ul").forEach((list) => shrinkWhile(isTooTall, list, 0.6 * rem()));
    all(".log ol").forEach(hideCutLines);
  }
}

addEventListener("resize", fit);
