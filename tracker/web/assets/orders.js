// Lays the orders out on a TV, each in columns of its own.
/* global all, rem, overflows, largest, showOnly, cutDown, MAP_FONT, LARGEST, ROOMY, READABLE, SMALL */
"use strict";

const NARROWEST_COLUMN = 12.5; // In em, as is the next.
const NARROWEST_ORDER = 9.5;
const MOST_COLUMNS = 6;
const MOST_ROWS = 100; // More than this fit in no layout, so none is searched for.
const ORDER_WIDTHS = [22, 30]; // Beside a map, in rem.
const WIDEST_ORDERS = 46;
const TALL_MAP = 0.42; // Its height, to its width.
// How many effects a PC and an NPC show, from the most to the fewest.
const EFFECTS_SHOWN = [[Infinity, Infinity], [Infinity, 2], [2, 1], [Infinity, 0], [1, 0], [0, 0]];

function setColumns(orders, counts) {
  orders.forEach((order, index) => {
    order.style.flexGrow = counts[index];
    order.querySelector("ol").style.columnCount = counts[index];
  });
}

// Whether the orders fit at that size, in as few columns as will do.
function ordersFit(area, size) {
  const orders = Array.from(area.children);
  area.style.fontSize = `${size}px`;
  const counts = orders.map(() => 1);
  const most = Math.min(area.clientWidth / size / NARROWEST_COLUMN, MOST_COLUMNS);
  for (let columns = orders.length; ; columns++) {
    setColumns(orders, counts);
    if (!orders.some(overflows)) return area.clientWidth / size / columns >= NARROWEST_ORDER;
    if (columns + 1 > most) return false;
    const heights = orders.map((order) => order.scrollHeight);
    counts[heights.indexOf(Math.max(...heights))]++;
  }
}

function showEffects(area, [ofPc, ofNpc]) {
  for (const seat of all(".seat", area)) {
    const effects = all(".effect", seat);
    if (effects.length) showOnly(effects, seat.matches(".pc") ? ofPc : ofNpc, true);
  }
}

// The width in rem at which a map's text is small, or as large as its height allows.
function widthNeeded(picture) {
  const needs = picture.viewBox.baseVal;
  return needs.width * Math.min(SMALL / MAP_FONT, picture.getBoundingClientRect().height / rem() / needs.height) + 3;
}

// Where the orders could go beside a map, from what leaves the map most room.
function placesBeside(picture, area) {
  const spare = Math.min(area.parentNode.clientWidth / rem() - (picture ? widthNeeded(picture) : 0), WIDEST_ORDERS);
  const least = area.children.length * NARROWEST_COLUMN * READABLE + 2;
  const usual = ORDER_WIDTHS.filter((width) => width >= least);
  const widths = [...usual, Math.max(spare, least, ...ORDER_WIDTHS)];
  const isTall = !picture || picture.viewBox.baseVal.height > TALL_MAP * picture.viewBox.baseVal.width;
  const abovePanels = isTall && all("aside .panel").length <= 2 ? usual : [];
  const beside = widths.map((width) => ({ width, isMapTall: false, size: ROOMY * rem() }));
  return [...abovePanels.map((width) => ({ width, isMapTall: true, size: READABLE * rem() })), ...beside];
}

function applyLayout(area, { width, isMapTall, isBrief, effects, size }) {
  const board = area.parentNode;
  if (width) board.style.gridTemplateColumns = `${width}rem minmax(0, 1fr)`;
  board.classList.toggle("strip", Boolean(width) && !isMapTall);
  area.classList.toggle("brief", Boolean(isBrief));
  showEffects(area, effects);
  return ordersFit(area, size);
}

function lengthInEm(area) {
  return all("li", area).reduce((sum, row) => sum + row.offsetHeight, 0) / parseFloat(area.style.fontSize);
}

// Names give way first, then effects, and last of all the size of the text.
function chooseLayout(area) {
  const layout = { effects: EFFECTS_SHOWN[0], size: ROOMY * rem() };
  const fitsWith = (change) => applyLayout(area, Object.assign(layout, change));
  const hasMap = area.parentNode.matches(".has-map");
  const places = hasMap ? placesBeside(document.querySelector(".map svg"), area) : [{}];
  if (all("li", area).length > MOST_ROWS) {
    const effects = EFFECTS_SHOWN[EFFECTS_SHOWN.length - 1];
    return Object.assign(places.pop(), { isBrief: true, effects, size: SMALL * rem() });
  }
  layout.isBrief = !places.some(fitsWith);

  const readable = Math.floor(READABLE * rem());
  const isReadable = EFFECTS_SHOWN.some((effects) => fitsWith({ effects, size: readable }));
  const least = isReadable ? readable : Math.ceil(SMALL * rem());
  const most = isReadable ? Math.floor(LARGEST * rem()) : readable;
  // Text that is easy to read grows no further if that would wrap more of it.
  const easy = Math.floor(ROOMY * rem());
  const rows = fitsWith({ size: easy }) ? lengthInEm(area) : Infinity;
  largest(least, most, (size) => fitsWith({ size }) && (size <= easy || lengthInEm(area) < rows + 1));
  return layout;
}

// The search is slow on a TV, and a turn that passes should move nothing, so a layout lasts while it suits.
let kept = { key: "", layout: null, fitted: false };

function fitOrders(area) {
  const picture = document.querySelector(".map svg");
  const shape = [innerWidth, area.parentNode.clientHeight, area.parentNode.className, all("aside .panel").length];
  const key = [...shape, picture && picture.getAttribute("viewBox"), area.textContent].join();
  if (key !== kept.key || applyLayout(area, kept.layout) !== kept.fitted) {
    const layout = chooseLayout(area);
    kept = { key, layout, fitted: applyLayout(area, layout) };
  }
  for (const order of area.children) cutDown(order.querySelector("ol"), order, ".now, .next, .now ~ *");
}
