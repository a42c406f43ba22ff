// Keeps the page in touch with the GM's program, and runs the player's own part of it.
/* global fit, all, markPlayer, myName */
"use strict";

const HEARTBEAT = "?";
const BEAT_EVERY = 4000;
const PATIENCE = 3000;
const RETRY_AFTER = 1000;
const ASK_AFTER = 3000;
const DOUBT_AFTER = 60000;
// Why the GM's program closed the socket.
const STOPPED = 4000;
const NEW_ADDRESS = 4001;
const OUT_OF_DATE = 4002;
const GONE = "This address has gone. Scan the GM’s code again.";
const NO_ANSWER = "Nothing answers at this address. If the GM is sharing, scan their code again.";
const CLOSED_BECAUSE = {
  [STOPPED]: "The GM has stopped sharing. This page comes back if they start again.",
  [NEW_ADDRESS]: "The GM has changed the address. Scan the new code.",
  [OUT_OF_DATE]: "The game cannot be read just now, so this is out of date. Trying again…",
};

const byId = (id) => document.getElementById(id);
const view = byId("view");
const lost = byId("lost");
const dock = byId("dock");
const me = byId("me");

// Private browsing may refuse storage, and then a choice lasts as long as the page.
const choices = {};
function recall(key) {
  try {
    return choices[key] || localStorage.getItem(key) || "";
  } catch (refusal) {
    return choices[key] || "";
  }
}
function remember(key, value) {
  choices[key] = value;
  try {
    localStorage.setItem(key, value);
  } catch (refusal) {}
}

// The page's other scripts listen for each kind of message, and for "open", "view", "answer" and "lost".
const listeners = {};
function listen(kind, handler) {
  listeners[kind] = (listeners[kind] || []).concat(handler);
}
function announce(kind, data) {
  (listeners[kind] || []).forEach((handler) => handler(data));
}

// Staying in touch

let socket = null;
let timer = 0;
let heardAt = new Date();
let lostAt = heardAt;

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function hangUp() {
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }
}

function connect() {
  hangUp();
  socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);
  socket.onopen = () => announce("open");
  socket.onmessage = (event) => hear(event.data);
  socket.onclose = (event) => loseTouch(CLOSED_BECAUSE[event.code], event.code === NEW_ADDRESS);
  after(PATIENCE, loseTouch);
}

// Sends an object to the GM's program. Returns false if the page is out of touch.
function tell(message) {
  if (!socket || socket.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  after(PATIENCE, loseTouch);
  return true;
}

function beat() {
  socket.send(HEARTBEAT);
  after(PATIENCE, loseTouch);
}

function hear(message) {
  heardAt = new Date();
  after(BEAT_EVERY, beat);
  lost.hidden = true;
  document.body.classList.remove("lost");
  if (message.startsWith("<")) {
    view.innerHTML = message;
    showView();
  } else if (message.startsWith("{")) {
    const part = JSON.parse(message);
    announce(part.kind, part.data);
  } else if (message !== HEARTBEAT) {
    announce("answer", message === "sent");
  }
}

function loseTouch(reason, isForGood) {
  hangUp();
  if (reason || lost.hidden) {
    const time = heardAt.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
    lost.textContent = reason || `Out of touch with the GM since ${time}. Trying again…`;
  }
  if (lost.hidden) lostAt = new Date();
  lost.hidden = false;
  document.body.classList.add("lost");
  announce("lost", isForGood);
  showCue();
  fit();
  if (isForGood) return clearTimeout(timer);
  after(RETRY_AFTER, connect);
  askWhy();
}

// A socket that fails does not say why. A request can tell an address that has gone from a GM who is away.
let askedAt = 0;
function askWhy() {
  if (new Date() - askedAt < ASK_AFTER) return;
  askedAt = new Date();
  const say = (words) => {
    if (lost.hidden || lost.textContent === words) return;
    lost.textContent = words;
    fit();
  };
  if (new Date() - lostAt > DOUBT_AFTER && lost.textContent !== GONE) say(NO_ANSWER);
  fetch("icon.svg").then((reply) => reply.status === 404 && say(GONE), () => {});
}

// A phone kills a background socket without a word, so a page that comes back never trusts its own.
function wake() {
  if (document.hidden) return;
  connect();
  // Browsers offer this only to https and to the GM's own computer.
  if (navigator.wakeLock) navigator.wakeLock.request("screen").catch(() => {});
}

// The player's own part

let cue = "";

function showView() {
  document.title = view.querySelector("h1").textContent;
  showParty();
  showCue();
  announce("view");
  fit();
}

function partyNames() {
  return all("#party option").map((option) => option.value);
}

// The list is rebuilt only when it differs, since the player may have it open.
function showParty() {
  const party = partyNames();
  const names = JSON.stringify(party);
  if (me.dataset.names !== names) {
    me.dataset.names = names;
    me.length = 0;
    me.add(new Option("Pick yours…", ""));
    party.forEach((name) => me.add(new Option(name, name)));
    me.value = party.includes(recall("me")) ? recall("me") : "";
  }
  dock.hidden = byId("join").hidden = !party.length && !document.body.classList.contains("seated");
}

function showCue() {
  const turn = markPlayer(myName());
  const before = cue;
  cue = lost.hidden ? turn.mark : "";
  dock.className = cue;
  const words = byId("cue");
  const withNoCue = myName() ? "Playing as" : "Who are you?";
  words.textContent = cue ? `${turn.words} ` : withNoCue;
  if (cue) words.appendChild(document.createElement("small")).textContent = turn.order;
  if (cue && cue !== before) buzz(cue === "now" ? 200 : 60);
}

// A browser lets a page vibrate only once it has been touched.
function buzz(pattern) {
  const wasTouched = navigator.userActivation && navigator.userActivation.hasBeenActive;
  if (wasTouched && navigator.vibrate) navigator.vibrate(pattern);
}

// Light and dark

const prefersLight = matchMedia("(prefers-color-scheme: light)");
function showTheme() {
  const theme = recall("theme") || (prefersLight.matches ? "light" : "dark");
  document.documentElement.classList.toggle("light", theme === "light");
}

prefersLight.addListener(showTheme);
byId("theme").onclick = () => {
  remember("theme", document.documentElement.classList.contains("light") ? "dark" : "light");
  showTheme();
};
byId("fullscreen").hidden = !document.fullscreenEnabled;
byId("fullscreen").onclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
byId("join").onclick = () => {
  document.body.classList.toggle("playing");
  fit();
};
me.onchange = () => {
  remember("me", me.value);
  showCue();
  fit();
};
document.addEventListener("visibilitychange", wake);
addEventListener("pageshow", wake);
addEventListener("online", wake);

showTheme();
showParty();
