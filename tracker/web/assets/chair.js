// A player's seat: asking the GM for it, keeping its secret, and showing their own sheet.
/* global byId, recall, remember, listen, tell, me, showView */
"use strict";

const SECRET = `secret ${location.pathname}`;
const givesChairs = Boolean(byId("own"));
let chair = { state: "none", name: "" };

// The public name of this page's PC, whether it has their seat or has only picked them.
function myName() {
  return chair.state === "seated" ? chair.name : me.value;
}

function showTab(isSheet) {
  document.body.classList.toggle("on-sheet", isSheet);
  showView();
}

function showChair(status) {
  const wasSeated = chair.state === "seated";
  chair = status;
  const isSeated = chair.state === "seated";
  document.body.classList.toggle("seated", isSeated);
  if (!isSeated) byId("own").textContent = "";
  showTab(isSeated && (!wasSeated || document.body.classList.contains("on-sheet")));
}

if (givesChairs) {
  listen("open", () => recall(SECRET) && tell({ kind: "hello", secret: recall(SECRET) }));
  listen("secret", (secret) => remember(SECRET, secret));
  listen("chair", showChair);
  listen("sheet", (html) => (byId("own").innerHTML = html));
  me.addEventListener("change", () => tell(me.value ? { kind: "sit", name: me.value } : { kind: "stand" }));
  byId("tab-sheet").onclick = () => showTab(true);
  byId("tab-table").onclick = () => showTab(false);
}

document.body.classList.toggle("playing", Boolean(myName()));
showView();
