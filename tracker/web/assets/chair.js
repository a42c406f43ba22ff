// A player's seat: asking the GM for it, keeping its secret, and showing their own sheet.
/* global byId, recall, remember, listen, tell, me, partyNames, showView */
"use strict";

const SECRET = `secret ${location.pathname}`;
const TURNED_AWAY = {
  refused: "The GM did not let this phone in.",
  ended: "Your seat has ended. Pick a character to ask again.",
  moved: "The GM has moved your seat to another phone.",
  busy: "That could not be asked just now. Try again in a moment.",
};
const givesChairs = Boolean(byId("own"));
// With a secret, nothing is offered until the GM's program has said what that is worth.
let chair = { state: recall(SECRET) ? "unknown" : "none", name: "" };

// The public name of this page's PC, whether it has their seat or has only picked them.
function myName() {
  return chair.state === "seated" ? chair.name : me.value;
}

function pickName(name) {
  me.value = name;
  me.dispatchEvent(new Event("change"));
}

// A request to sit or stand is kept until it is answered, and sent again whenever the page is back in touch.
let unanswered = null;

function requestChair(message) {
  unanswered = message;
  tell(message);
}

function greet() {
  if (recall(SECRET)) tell({ kind: "hello", secret: recall(SECRET) });
  if (unanswered) tell(unanswered);
}

function askForChair() {
  byId("chair-news").hidden = true;
  requestChair(me.value ? { kind: "sit", name: me.value } : { kind: "stand" });
  showDoor();
}

// The buttons are rebuilt only when the names differ, so that none is swapped from under a thumb.
function showNames() {
  const list = byId("door-names");
  const party = partyNames();
  if (list.dataset.names === JSON.stringify(party)) return;
  list.dataset.names = JSON.stringify(party);
  list.textContent = "";
  party.forEach((name) => {
    const button = list.appendChild(document.createElement("button"));
    button.type = "button";
    button.dir = "auto";
    button.textContent = name;
    button.dataset.pick = name;
    button.onclick = () => pickName(name);
  });
}

// The door asks who they are playing. It is open until they pick a PC, or say that they only watch.
function showDoor() {
  const isOpen = !myName() && !recall("watching") && chair.state !== "unknown";
  showNames();
  document.body.classList.toggle("at-door", isOpen);
  byId("door").hidden = !isOpen;
  byId("asking").hidden = chair.state !== "asking";
  byId("ask-again").hidden = !me.value || chair.state !== "none";
  byId("chair-code").textContent = `#${chair.code}`;
}

// Each tab keeps its own place on the page.
const scrolledTo = { sheet: 0, table: 0 };
let tab = "table";

function showTab(wanted) {
  if (wanted === tab) return;
  scrolledTo[tab] = pageYOffset;
  tab = wanted;
  document.body.classList.toggle("on-sheet", tab === "sheet");
  showView();
  scrollTo(0, scrolledTo[tab]);
}

function showChair(status) {
  const wasSeated = chair.state === "seated";
  const isSeated = status.state === "seated";
  const news = TURNED_AWAY[status.state] || "";
  chair = status;
  unanswered = null;
  document.body.classList.toggle("seated", isSeated);
  byId("chair-news").textContent = news;
  byId("chair-news").hidden = !news;
  if (isSeated || status.state === "asking") {
    document.body.classList.add("playing");
    remember("me", status.name);
    // News of an old seat's end may have come just before, and cleared their pick.
    if (!me.value) me.value = status.name;
  } else if (news || wasSeated) {
    me.value = "";
    ["me", "watching", SECRET].forEach((key) => remember(key, ""));
  }
  if (!isSeated) byId("sheet").textContent = "";
  if (isSeated !== wasSeated) showTab(isSeated ? "sheet" : "table");
  showView();
}

if (givesChairs) {
  listen("open", greet);
  listen("secret", (secret) => remember(SECRET, secret));
  listen("chair", showChair);
  listen("sheet", (html) => (byId("sheet").innerHTML = html));
  listen("view", showDoor);
  listen("lost", (isForGood) => isForGood && showChair({ state: "none", name: "" }));
  me.addEventListener("change", askForChair);
  byId("ask-again").onclick = askForChair;
  byId("watch").onclick = () => {
    remember("watching", "yes");
    byId("chair-news").hidden = true;
    showView();
  };
  byId("stand").onclick = () => {
    if (confirm("Give up this seat? The GM would have to let you in again.")) requestChair({ kind: "stand" });
  };
  byId("tab-sheet").onclick = () => showTab("sheet");
  byId("tab-table").onclick = () => showTab("table");
}

document.body.classList.toggle("playing", Boolean(myName()));
showView();
