// The pad on which a player gives a roll. It has keys of its own, since an iPhone's number pad has no minus.
/* global byId, all */
"use strict";

const LONGEST_NUMBER = 8;
const WHOLE_NUMBER = /^-?\d{1,4}$/;
const SCORE = /^-?\d{1,4}(\.\d{1,2})?$/;

// What is on the pad, or null while it is closed:
//   lead, title  its heading
//   dice         one for each box; none for a single box that takes any number; null until the GM has said
//   isScore      that single box takes decimals
//   chips        a row of {label, detail, isOn, isWide, pick}
//   options      a list of {label, detail, pick}, which stands in place of the keys
//   hint         what to say under the boxes, if not the dice's range
//   send         takes the numbers
let pad = null;
let typed = [""]; // The text of each box.
let box = 0; // The one that the keys type in.
let complaint = "";
let isSending = false;

function element(tag, className, text) {
  const made = document.createElement(tag);
  made.className = className;
  made.textContent = text || "";
  if (tag === "button") made.type = "button";
  return made;
}

function refill(parent, children) {
  parent.textContent = "";
  children.forEach((child) => parent.appendChild(child));
}

const withMinus = (number) => String(number).replace("-", "−");
const rangeOf = (dice) => `${withMinus(dice.lowest)} to ${withMinus(dice.highest)}`;

function diceInWords(dice) {
  const words = dice.map((each) => each.words);
  if (words.length < 2 || words.some((each) => each !== words[0])) return words.join(" and ");
  return `${words[0]}, ${words.length === 2 ? "twice" : `${words.length} times`}`;
}

function titleWithDice(roll) {
  return roll.dice && roll.dice.length ? `${roll.title}: ${diceInWords(roll.dice)}` : roll.title;
}

// Shows something on the pad. What has been typed stays if `keepsNumbers`.
function openPad(contents, keepsNumbers) {
  const boxes = Math.max((contents.dice || []).length, 1);
  const wasClosed = !pad;
  pad = contents;
  typed = keepsNumbers ? typed.slice(0, boxes) : [];
  while (typed.length < boxes) typed.push("");
  box = 0;
  complaint = "";
  isSending = false;
  drawPad();
  if (wasClosed) byId("pad-sheet").focus();
  byId("pad-options").scrollTop = 0;
}

function closePad() {
  pad = null;
  byId("pad").hidden = true;
}

function complain(text) {
  complaint = text;
  isSending = false;
  if (pad) drawPad();
}

// Why a box's number cannot be sent, or a blank.
function faultOf(index) {
  const dice = pad.dice[index];
  const text = typed[index];
  if (!(pad.isScore ? SCORE : WHOLE_NUMBER).test(text)) return "Tap the number, and then Send.";
  if (!dice) return "";
  const total = Number(text) || dice.zero;
  if (total >= dice.lowest && total <= dice.highest) return "";
  return `${dice.words} cannot roll ${withMinus(text)}. It runs from ${rangeOf(dice)}.`;
}

function usualHint() {
  if (!pad.dice) return "One moment…";
  const dice = pad.dice[box];
  if (!dice) return pad.hint || "Tap the number.";
  const which = typed.length > 1 ? `Roll ${box + 1} of ${typed.length}. ` : "";
  return `${which}${dice.added ? "Tap the total" : "Tap what the dice show, with nothing added"}: ${rangeOf(dice)}.`;
}

function choiceButton(choice) {
  const button = element("button", choice.isWide ? "wide" : "");
  button.appendChild(element("bdi", "", choice.label));
  if (choice.detail) button.appendChild(element("span", "", choice.detail));
  if (choice.isOn !== undefined) button.setAttribute("aria-pressed", choice.isOn);
  button.onclick = () => isSending || choice.pick();
  return button;
}

function numberBox(text, index) {
  const button = element("button", index === box ? "current" : "", withMinus(text));
  button.setAttribute("aria-label", `Number ${index + 1}: ${text || "blank"}`);
  button.onclick = () => {
    box = index;
    drawPad();
  };
  return button;
}

function drawPad() {
  const isChoosing = Boolean(pad.options);
  const dice = (pad.dice || [])[box];
  byId("pad").hidden = false;
  byId("pad-lead").textContent = pad.lead;
  byId("pad-title").textContent = isChoosing ? pad.title : titleWithDice(pad);
  refill(byId("pad-chips"), (pad.chips || []).map(choiceButton));
  refill(byId("pad-options"), (pad.options || []).map(choiceButton));
  refill(byId("pad-boxes"), isChoosing ? [] : typed.map(numberBox));
  byId("pad-keys").hidden = isChoosing;
  byId("pad-hint").textContent = complaint || (isChoosing ? "" : usualHint());
  byId("pad-hint").className = complaint ? "bad" : "";

  all('#pad [data-key="-"]')[0].disabled = Boolean(dice) && dice.lowest >= 0;
  all('#pad [data-key="."]')[0].hidden = !pad.isScore;
  const isLast = typed.every((text, index) => text || index === box);
  const nextStep = isLast ? "Send" : "Next roll";
  byId("pad-send").textContent = isSending ? "Sending…" : nextStep;
  byId("pad-send").disabled = isSending || !pad.dice;
}

function pressKey(key) {
  if (!pad || pad.options || isSending) return;
  const text = typed[box];
  if (key === "Backspace") {
    typed[box] = text.slice(0, -1);
  } else if (key === "-") {
    typed[box] = text.startsWith("-") ? text.slice(1) : `-${text}`;
  } else if (text.length < LONGEST_NUMBER && (key !== "." || (pad.isScore && !text.includes(".")))) {
    typed[box] = text + key;
  }
  complain("");
}

function pressSend() {
  if (!pad || !pad.dice || pad.options || isSending) return;
  const faulty = faultOf(box) ? box : typed.findIndex((text, index) => faultOf(index));
  if (faulty < 0) {
    isSending = true;
    complaint = "";
    drawPad();
    pad.send(typed.slice());
    return;
  }
  const isNextBox = faulty !== box && !typed[faulty];
  const fault = isNextBox ? "" : faultOf(faulty);
  box = faulty;
  typed[box] = "";
  complain(fault);
}

if (byId("pad")) {
  all("#pad [data-key]").forEach((button) => (button.onclick = () => pressKey(button.dataset.key)));
  byId("pad-send").onclick = pressSend;
  byId("pad-close").onclick = closePad;
  // The second half of a double tap lands here, and must not close what the first has opened.
  byId("pad").onclick = (event) => event.target === byId("pad") && event.detail < 2 && closePad();
  document.addEventListener("keydown", (event) => {
    if (!pad || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") {
      closePad();
    } else if (event.key === "Enter" && !pad.options && event.target !== byId("pad-close")) {
      event.preventDefault();
      pressSend();
    } else if (/^([-.\d]|Backspace)$/.test(event.key)) {
      pressKey(event.key);
    }
  });
}
