// Marks one player's part of the public view: their rows, where they stand, and what each state costs them.
/* global all */
"use strict";

const NO_WAY = "-";

function costInWords(cost, isHere) {
  if (isHere) return "You are here";
  return cost === NO_WAY ? "No way there" : `Costs ${cost}`;
}

function markMap(name) {
  const figure = all(".states .pc").find((who) => who.dataset.who === name);
  const here = figure && figure.closest("[data-state]");
  const costs = here ? here.dataset.costs.split(" ") : [];
  all(".states [data-state]").forEach((state, index) => {
    state.querySelector(".cost").textContent = here ? costInWords(costs[index], state === here) : "";
  });
  for (const state of all("#view [data-state]")) {
    state.classList.toggle("here", Boolean(here) && state.dataset.state === here.dataset.state);
  }
}

// Returns their cue. One for the present turn comes before one for the next.
function markPlayer(name) {
  all(".seat").forEach((seat) => seat.classList.toggle("mine", seat.dataset.pc === name));
  markMap(name);
  for (const mark of ["now", "next"]) {
    const orders = all(`.seat.mine.${mark}`).map((seat) => seat.closest(".order").dataset);
    if (!orders.length) continue;
    const coming = orders[0].round === "0" ? "You’re first" : "You’re next";
    const titles = new Set(orders.map((order) => order.order));
    return { mark, words: mark === "now" ? "Your turn" : coming, order: Array.from(titles).join(" and ") };
  }
  return { mark: "", words: "", order: "" };
}
