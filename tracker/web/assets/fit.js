// Sizes what varies in length, as large as there is room for. Nothing is cut: what cannot fit is counted.
/* global fitOrders */
"use strict";

const wideSheet = document.querySelector("link[href='wide.css']");
const MAP_FONT = 18; // In the picture's own units.
// Sizes of text, in rem.
const LARGEST = 2.4;
const ROOMY = 1.25;
const READABLE = 1;
const SMALL = 0.75;
const SMALLEST = 0.55;
const SMALLEST_ON_A_PHONE = 12; // In pixels. A map whose text would be smaller is listed instead.
// Of one item, in a list that is short of room.
const MOST_WORDS = 30;
const MOST_FIGURES = 12;

function rem() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

function all(selector, within) {
  return Array.from((within || document).querySelectorAll(selector));
}

function overflows(element) {
  return element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
}

// The largest number from `least` to `most` that fits, which is left applied; or else `least`.
function largest(least, most, fits) {
  if (fits(most)) return most;
  while (most - least > 1) {
    const middle = Math.ceil((least + most) / 2);
    if (fits(middle)) least = middle;
    else most = middle;
  }
  fits(least);
  return least;
}

// Making less of something

// Makes text as small as it must be to fit its room, down to `least` rem.
function shrink(element, room, least) {
  const usual = parseFloat(getComputedStyle(element).fontSize);
  largest(Math.min(Math.ceil(least * rem()), usual), usual, (size) => {
    element.style.fontSize = `${size}px`;
    return !overflows(room);
  });
}

// Shows the first `count` of some siblings, and says how many more there are: in a tag, or in a list's item.
function showOnly(items, count, asTags) {
  const parent = items[0].parentNode;
  if (parent.lastElementChild.matches(".left-out")) parent.lastElementChild.remove();
  items.forEach((item, index) => (item.style.display = index < count ? "" : "none"));
  if (count >= items.length) return;
  const note = parent.appendChild(document.createElement(asTags ? "span" : "li"));
  note.className = asTags ? "left-out tag" : "left-out";
  note.textContent = asTags ? `+${items.length - count}` : `and ${items.length - count} more`;
}

// Leaves out as few of the last items as will let the rest fit.
function trim(items, room, asTags) {
  if (!items.length || !overflows(room)) return;
  largest(asTags ? 0 : 1, items.length, (count) => {
    showOnly(items, count, asTags);
    return !overflows(room);
  });
}

// Ends a long text early, between words where it has any, and says how much is missing.
function shorten(prose, count) {
  const whole = prose.dataset.whole || prose.textContent;
  prose.dataset.whole = whole;
  const gap = whole.includes(" ") ? " " : "";
  const unit = gap ? "words" : "letters";
  const pieces = gap ? whole.split(gap) : Array.from(whole);
  const rest = count < pieces.length ? ` (and ${pieces.length - count} more ${unit})` : "";
  prose.textContent = pieces.slice(0, count).join(gap) + rest;
}

// Shortens a text as little as will let it fit its room.
function abridge(prose, room) {
  if (!overflows(room) || !prose.getClientRects().length) return;
  largest(1, prose.textContent.length, (count) => {
    shorten(prose, count);
    return !overflows(room);
  });
}

function longestFirst(elements) {
  return elements.sort((one, other) => other.textContent.length - one.textContent.length);
}

// Leaves items out of a list, those that match `dearest` last. If one is still too much, it is abridged.
function cutDown(list, room, dearest) {
  if (!overflows(room)) return;
  all(".prose", list).forEach((prose) => shorten(prose, MOST_WORDS));
  all(".figures", list).forEach((figures) => showOnly(all("bdi", figures), MOST_FIGURES, true));
  const items = Array.from(list.children);
  const isKept = (item) => item.matches(dearest || "*");
  trim([...items.filter(isKept), ...items.filter((item) => !isKept(item))], room);
  longestFirst(all(".prose", list)).forEach((prose) => abridge(prose, room));
  all(".figures", list).forEach((figures) => trim(all("bdi", figures), room, true));
}

function fitList(list) {
  shrink(list, list, SMALL);
  cutDown(list, list);
}

// The map

function fitPicture(picture, isWide) {
  const panel = picture.parentNode;
  if (isWide) all(".courses").forEach(fitList);
  const room = picture.getBoundingClientRect();
  const needs = picture.viewBox.baseVal;
  const font = MAP_FONT * Math.min(room.width / needs.width, room.height / needs.height);
  panel.classList.toggle("listed", font < (isWide ? SMALLEST * rem() : SMALLEST_ON_A_PHONE));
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

function fitStates(list) {
  shrink(list, list, SMALLEST);
  cutDown(list, list, ".held");
}

// The rest

function fitHeadline(headline) {
  shrink(headline.querySelector("p"), headline, READABLE);
  trim(all(".effect", headline), headline, true);
  shrink(headline.querySelector("p"), headline, SMALLEST);
}

function fitLog(log) {
  const lines = Array.from(log.children);
  while (lines.length > 1 && overflows(log)) lines.pop().style.display = "none";
  shrink(log, log, SMALL);
  abridge(lines[0], log);
}

function unfit() {
  all(".brief").forEach((area) => area.classList.remove("brief"));
  all(".map svg").forEach((picture) => picture.parentNode.classList.remove("listed"));
  all("#view [style]").forEach((element) => element.removeAttribute("style"));
  all("#view .left-out").forEach((note) => note.remove());
  all("#view [data-whole]").forEach((prose) => (prose.textContent = prose.dataset.whole));
}

function fit() {
  const isWide = matchMedia(wideSheet.media).matches;
  unfit();
  if (isWide) {
    all("#view h1, .name-of-game").forEach((title) => abridge(title, title));
    all(".board.has-order.has-map").forEach((board) => board.classList.add("strip"));
    all(".strip").forEach((board) => board.classList.toggle("long", all("aside .panel").length > 2));
    all(".headline").forEach(fitHeadline);
    all(".welcome").forEach((welcome) => shrink(welcome, welcome, SMALL));
    all(".orders").forEach(fitOrders);
  }
  all(".map svg").forEach((picture) => fitPicture(picture, isWide));
  if (isWide) {
    all(".listed .states").forEach(fitStates);
    all("aside ul").forEach(fitList);
    all(".log ol").forEach(fitLog);
  }
}

addEventListener("resize", fit);
