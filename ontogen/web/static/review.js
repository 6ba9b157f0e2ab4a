// Records a decision without moving the page, and adds keys. Every form also works without it.
"use strict";

const KEYS = { a: ".accept", r: ".reject", u: ".undo" };
let busy = false;

const rows = () => [...document.querySelectorAll("form.decide")];

function say(message) {
  const notice = document.getElementById("notice");
  notice.textContent = message;
  notice.hidden = !message;
}

function select(form) {
  form?.focus({ preventScroll: true });
  form?.closest("tr, li").scrollIntoView({ block: "nearest" });
}

function step(by) {
  const all = rows();
  const current = all.indexOf(document.activeElement.closest("form.decide"));
  const firstInView = all.find((form) => form.getBoundingClientRect().top >= 0);
  select(current < 0 ? firstInView : all[current + by]);
}

async function post(form, button) {
  const body = new URLSearchParams(new FormData(form, button));
  const response = await fetch(form.action, { method: "POST", body });
  const text = await response.text();
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!response.ok) {
    say(page.querySelector("main [role=alert]")?.textContent ?? text);
    return false;
  }
  const top = form.getBoundingClientRect().top;
  document.querySelector("main").replaceWith(page.querySelector("main"));
  const renewed = document.getElementById(form.id);
  if (renewed) {
    scrollBy(0, renewed.getBoundingClientRect().top - top);
    renewed.focus({ preventScroll: true });
  }
  const notice = page.getElementById("notice").textContent;
  say(notice);
  return !notice;
}

async function decide(form, button) {
  if (busy) return false;
  busy = true;
  try {
    return await post(form, button);
  } catch {
    say("The server does not answer, so this decision may not have been saved.");
    return false;
  } finally {
    busy = false;
  }
}

document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  event.preventDefault();
  decide(event.target, event.submitter);
});

// The second click of a double-click would hit whatever the first one put under the pointer.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[method=post] button")) event.preventDefault();
});

document.addEventListener("keydown", async (event) => {
  const typing = event.target.closest("input, select, textarea");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "j" || event.key === "k") return step(event.key === "j" ? 1 : -1);
  if (event.key === "n") return document.querySelector("a.continue")?.click();
  const form = event.target.closest("form.decide");
  const button = KEYS[event.key] && form?.querySelector(KEYS[event.key]);
  if (!button || event.repeat) return;
  event.preventDefault();
  if ((await decide(form, button)) && event.key !== "u") step(1);
});
