// Hides each answer, and the steps after it, until the reader has guessed. Without this, all of it shows.
"use strict";

// These four read a guess as the screen does, in `study/lesson/figure/guess.rs`.
function bare(guess) {
  return guess.replace(/[\p{Alphabetic} .]+$/u, "").replaceAll("−", "-").replaceAll(" in ", "/").replaceAll(" ", "");
}

// Each value that a guess can mean, with how far it may have been rounded. A comma may group thousands or begin the decimals.
function readings(guess, figure) {
  if (/\S +\S.*\//.test(guess)) return [];
  guess = bare(guess);
  const groups = /^-*[^0,-][^,]*(,\d{3}(?!\d)[^,]*)+$/.test(guess);
  const spellings = [...(groups ? [guess.replaceAll(",", "")] : []), guess.replaceAll(",", ".")];
  const parse = text => /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
  return spellings.flatMap(spelling => {
    const number = spelling.replace(/%+$/, "");
    const [above, ...below] = number.split("/");
    const [digits, exponent = "0"] = number.split(/e/i);
    const value = below.length ? parse(above) / parse(below.join("/")) : parse(number);
    const slack = below.length ? 1e-9 * Math.abs(value) : 0.5 * 10 ** (exponent - (digits.split(".")[1] ?? "").length);
    const scale = spelling.endsWith("%") || (figure.text.endsWith("%") && value > 1) ? 100 : 1;
    return Math.abs(value) <= 1e100 ? [{ value: value / scale, slack: slack / scale }] : [];
  });
}

function matches(guess, figure) {
  const exact = Number(figure.value), size = Math.abs(exact);
  const isNear = ({ value, slack }) => Math.abs(value - exact) <= Math.min(slack, 0.02 * size) + 1e-12 * size;
  return bare(guess) === figure.text || readings(guess, figure).some(isNear);
}

function approaches(guess, figure) {
  return readings(guess, figure).some(({ value }) => Math.abs(value - figure.value) <= 0.05 * Math.abs(figure.value));
}

function reveal(form, verdict) {
  form.closest("section").classList.remove("asking");
  form.querySelector("output").value = verdict;
  for (const field of form.querySelectorAll("input, button")) field.disabled = true;
}

function answer(event) {
  event.preventDefault();
  const form = event.target, button = event.submitter, input = form.querySelector("input");
  if (button.value === "show") return reveal(form, "");
  button.classList.add("chosen");
  const guess = input?.value.trim();
  if (input ? matches(guess, input.dataset) : button.value === "right") {
    reveal(form, input ? `${guess} is right!` : "Right!");
  } else if (input && approaches(guess, input.dataset)) {
    reveal(form, `${guess} is close!`);
  } else if (input && readings(guess, input.dataset).length === 0) {
    form.querySelector("output").value = "Type a number such as 12, 0.25, 1/4 or 25%.";
  } else {
    reveal(form, input ? `You said ${guess}.` : "Not that one.");
  }
}

// A link to a step, as in `mean.html#3`, opens the lesson as far as that.
function openUpToLink() {
  const step = document.getElementById(location.hash.slice(1));
  if (!step?.matches("section")) return;
  for (const form of document.forms) {
    if (Number(form.closest("section").id) < Number(step.id)) reveal(form, form.querySelector("output").value);
  }
  step.scrollIntoView();
}

document.documentElement.classList.add("live");
for (const form of document.forms) {
  form.closest("section").classList.add("asking");
  form.onsubmit = answer;
}
document.getElementById("all").onclick = () => {
  for (const form of document.querySelectorAll(".asking form")) reveal(form, "");
};
addEventListener("hashchange", openUpToLink);
openUpToLink();
