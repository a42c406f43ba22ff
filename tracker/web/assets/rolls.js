// A player's rolls: what the GM has asked for, what they offer, and what became of each.
/* global byId, all, view, listen, tell, buzz, myName, fit, element, refill, withMinus, titleWithDice */
/* global pad, openPad, closePad, complain */
"use strict";

const MOST_LINES = 8;
const DOUBLE_TAP = 400;
const NOT_SENT = "That did not reach the GM. Try again, or say it aloud.";
const NOT_TAKEN = "The GM’s screen cannot take that just now. Say it aloud.";
const STATE_WORDS = { waiting: "Waiting", used: "Used", "not used": "Not used", lapsed: "Not needed", sent: "Sent" };
const NO_ROLLS = { asked: [], lines: [], orders: { init: "Initiative" } };

let rolls = NO_ROLLS;
let hasSeat = false;
let rollLines = [];
// The message that has yet to be answered, with what to do when its dice arrive.
let awaited = null;
let sentAt = 0;
// Once the answer with this tap has arrived, the pad goes on to the next question.
let answerTap = null;

const newTap = () => Math.random().toString(36).slice(2, 14) || "0";
const isSameQuestion = (one, other) => one.key === other.key && titleWithDice(one) === titleWithDice(other);

// The lines

function drawLine(parent, line) {
  const words = element("span", "words");
  words.appendChild(element("bdi", "", line.title));
  words.appendChild(element("b", "", ` ${line.numbers.map(withMinus).join(", ")}`));
  if (line.outcome) words.appendChild(element("small", "", line.outcome));
  refill(parent, [element("span", `fate ${line.state.replace(" ", "-")}`, STATE_WORDS[line.state]), words]);
  return parent;
}

function questionButton(question) {
  const button = element("button", "question");
  refill(button, [element("span", "", "The GM asks"), element("b", "", titleWithDice(question))]);
  button.onclick = unlessJustSent(() => answerQuestion(question));
  return button;
}

function drawRolls() {
  const latest = byId("latest-roll");
  const mayMove = hasSeat && Boolean(view.querySelector(".states .here"));
  byId("rolls").hidden = !myName();
  byId("make-move").hidden = !mayMove;
  document.body.classList.toggle("may-move", mayMove);
  byId("send-number").textContent = rollLines.length ? "Roll" : "Send a number";
  refill(byId("questions"), rolls.asked.map(questionButton));
  refill(byId("earlier-rolls"), rollLines.slice(1).reverse().map((line) => drawLine(element("li", ""), line)));
  latest.hidden = !rollLines.length;
  latest.classList.toggle("has-more", rollLines.length > 1);
  if (rollLines.length) drawLine(latest, rollLines[0]);
}

// The GM's program forgets its lines when it restarts. What was waiting then will never be used.
function mergedLines(lines) {
  const isForgotten = (old) => old.tap && !lines.some((line) => line.tap === old.tap);
  const ended = (old) => (old.state === "waiting" ? Object.assign({}, old, { state: "not used" }) : old);
  return lines.concat(rollLines.filter(isForgotten).map(ended)).slice(0, MOST_LINES);
}

function hearRolls(part) {
  const fresh = part.asked.filter((question) => !rolls.asked.some((old) => isSameQuestion(old, question)));
  const hasAnswered = part.lines.some((line) => line.tap === answerTap);
  rolls = part;
  rollLines = mergedLines(part.lines);
  const hasGone = pad && pad.question && !part.asked.some((question) => isSameQuestion(question, pad.question));
  if (hasGone || (pad && part.lines.some((line) => line.tap === pad.tap))) closePad();
  if (hasAnswered) answerTap = null;
  if (!pad && part.asked.length && (fresh.length || hasAnswered)) answerQuestion(fresh[0] || part.asked[0]);
  if (fresh.length) buzz([80, 60, 80]);
  drawRolls();
  fit();
}

// Sending

// Opens the pad on a roll. One tap's name serves however often it is sent, so that it counts once.
function offerOnPad(contents, message, keepsNumbers) {
  const tap = newTap();
  const send = (numbers) => {
    const roll = Object.assign({ kind: "roll", tap, numbers }, message);
    const purpose = message.about === "order" ? "initiative" : "roll";
    answerTap = contents.question ? tap : null;
    awaited = { line: { tap, title: contents.title, numbers, state: "sent" } };
    if (!tell(hasSeat ? roll : { who: myName(), purpose, number: numbers[0] })) hearAnswer(false, NOT_SENT);
  };
  openPad(Object.assign({ tap, send }, contents), keepsNumbers);
}

// Opens the pad at once, and asks the GM's program what there is to roll and to choose.
function prepare(contents, message, then, keepsNumbers) {
  openPad(Object.assign({ dice: null }, contents), keepsNumbers);
  awaited = { tap: newTap(), pad, then };
  if (!tell(Object.assign({ kind: "pad", tap: awaited.tap }, message))) hearAnswer(false, NOT_SENT);
}

function hearPad(part) {
  if (!part || !awaited || part.tap !== awaited.tap) return;
  const request = awaited;
  awaited = null;
  if (pad === request.pad) request.then(part);
}

function hearAnswer(wasTaken, why) {
  if (!awaited || (wasTaken && !awaited.line)) return;
  const line = awaited.line;
  awaited = null;
  if (!wasTaken) {
    complain(why || NOT_TAKEN);
    return;
  }
  if (!hasSeat) rollLines = [line].concat(rollLines).slice(0, MOST_LINES);
  if (pad && pad.tap === line.tap) closePad();
  sentAt = Date.now();
  drawRolls();
}

// The second half of a double tap on Send must not open whatever lay under the pad.
function unlessJustSent(action) {
  return (event) => (event.detail > 1 && Date.now() - sentAt < DOUBLE_TAP ? null : action(event));
}

// What there is to send

// A place in an order is its dice, or else a final score.
function scoreOnPad(roll, contents, message, isFinal) {
  const label = isFinal ? "Give my roll instead" : "Give a final score instead";
  const otherWay = { label, isWide: true, pick: () => scoreOnPad(roll, contents, message, !isFinal) };
  const isScore = isFinal || !roll.dice.length;
  const shown = { title: roll.title, dice: isScore ? [] : roll.dice, isScore, hint: "Tap your score." };
  const chips = (contents.chips || []).concat(roll.dice.length ? [otherWay] : []);
  offerOnPad(Object.assign({}, contents, shown, { chips }), Object.assign({ is_score: isScore }, message), Boolean(pad));
}

function answerQuestion(question) {
  const contents = { lead: "The GM asks", title: question.title, dice: question.dice, question };
  const message = { about: "asked", key: question.key, title: question.title };
  if (question.score) scoreOnPad(question, contents, message, false);
  else offerOnPad(contents, message);
}

function sendNumber(order) {
  const titles = Object.assign({ "": "Roll" }, rolls.orders);
  const chips = Object.keys(titles).map((key) => ({ label: titles[key], isOn: key === order, pick: () => sendNumber(key) }));
  const contents = { lead: "Send to the GM", title: titles[order], chips };
  const message = { about: "order", key: order };
  if (!order) {
    const hint = hasSeat ? "Tap the total. To say what it is for, tap that on your sheet instead." : "Tap the total.";
    offerOnPad(Object.assign({ dice: [], hint }, contents), { about: "bare" }, Boolean(pad));
  } else if (hasSeat) {
    prepare(contents, message, (roll) => scoreOnPad(roll, contents, message, false), true);
  } else {
    scoreOnPad({ title: titles[order], dice: [] }, contents, message, true);
  }
}

function offerLine(key, title) {
  const lead = "Your roll";
  const message = { about: "line", key };
  prepare({ lead, title }, message, (roll) => {
    const aimAt = (target) => {
      const chips = roll.targets.length ? [{ label: target ? `At ${target}` : "No target", detail: "change", pick: choose }] : [];
      const contents = { lead, title: roll.title, dice: roll.dice, chips };
      offerOnPad(contents, Object.assign({ target }, message), true);
    };
    const choose = () => {
      const options = roll.targets.concat("").map((name) => ({ label: name || "No target", pick: () => aimAt(name) }));
      openPad({ lead: roll.title, title: "At whom?", options }, true);
    };
    if (roll.targets.length) choose();
    else aimAt("");
  });
}

// Asks for the next thing that a move lacks, and then for its roll. A chip goes back to each choice.
function buildMove(menu, chosen) {
  const next = (change) => () => buildMove(menu, Object.assign({}, chosen, change));
  const chip = (label, change) => label && { label, detail: "change", pick: next(change) };
  const move = chosen.move;
  const chips = [
    chip(move && move.title, { move: null }),
    chip(chosen.target, { target: "", aim: "" }),
    chip(chosen.skill, { skill: "" }),
  ].filter(Boolean);
  const choose = (title, options) => openPad({ lead: "Your move", title, chips, options });

  if (!move) {
    const moves = menu.moves.filter((each) => !chosen.aim || each.aim === chosen.aim);
    choose("Which move?", moves.map((each) => ({ label: each.title, detail: each.does, pick: next({ move: each }) })));
  } else if (!chosen.target) {
    const options = menu.aims[move.aim].map((name) => ({ label: name, pick: next({ target: name, aim: move.aim }) }));
    choose(move.aim === "state" ? "Which state?" : "At whom?", options);
  } else if (!chosen.skill) {
    const options = menu.skills.map(([skill, level]) => ({ label: skill, detail: level, pick: next({ skill }) }));
    choose("With which skill?", options);
  } else {
    const message = { about: "move", key: move.key, target: chosen.target, skill: chosen.skill };
    offerOnPad({ lead: "Your move", title: chosen.skill, dice: menu.dice, chips }, message);
  }
}

// `target` is the state or the character that was tapped, if any; `aim` says which of those it is.
function offerMove(aim, target) {
  prepare({ lead: "Your move", title: "Which move?", options: [] }, { about: "move" }, (menu) => {
    buildMove(menu, (menu.aims[aim] || []).includes(target) ? { aim, target } : {});
  });
}

function tapMap(event) {
  const state = event.target.closest("[data-state]");
  const figure = event.target.closest("[data-who]");
  if (!state || !document.body.classList.contains("may-move")) return;
  if (figure) offerMove("target", figure.dataset.who);
  else offerMove("state", state.dataset.state);
}

function tapSheet(event) {
  const line = event.target.closest("[data-roll]");
  if (line) offerLine(line.dataset.roll, line.dataset.title);
}

function hearChair(status) {
  const hadSeat = hasSeat;
  hasSeat = status.state === "seated";
  if (hasSeat !== hadSeat) {
    rolls = NO_ROLLS;
    rollLines = [];
    closePad();
  }
  drawRolls();
}

if (byId("rolls")) {
  listen("rolls", hearRolls);
  listen("pad", hearPad);
  listen("answer", (wasTaken) => hearAnswer(wasTaken));
  listen("lost", () => hearAnswer(false, NOT_SENT));
  listen("chair", hearChair);
  listen("view", drawRolls);
  view.addEventListener("click", unlessJustSent(tapMap));
  all("#own").forEach((sheet) => sheet.addEventListener("click", unlessJustSent(tapSheet)));
  byId("send-number").onclick = unlessJustSent(() => sendNumber(""));
  byId("make-move").onclick = unlessJustSent(() => offerMove("", ""));
  byId("latest-roll").onclick = () => {
    byId("earlier-rolls").hidden = !byId("earlier-rolls").hidden;
    byId("latest-roll").setAttribute("aria-expanded", !byId("earlier-rolls").hidden);
  };
  drawRolls();
}
