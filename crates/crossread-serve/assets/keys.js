// Single keys. A control names its key in `aria-keyshortcuts`, and the key does what a click would.

import { all, complain, isBusy, one } from "./page.js";

const TYPING = "input:not([type=checkbox], [type=radio], [type=file]), textarea, select";

/** Keys that were pressed while a decision was being saved. @type {string[]} */
const waiting = [];

/** The figure that keys act on. */
export const chosenFigure = () => one(".figure.chosen");

/** The links that j and k step through, those in a fold too. */
export const steps = () => all("[data-step]");

/** Puts the focus on a step. A figure is also chosen, which shows its words. @param {HTMLElement | undefined} link */
export function goTo(link) {
  link?.closest("details")?.setAttribute("open", "");
  link?.focus({ preventScroll: true });
  (link?.closest(".figure") ?? link)?.scrollIntoView({ block: "nearest" });
  if (link?.closest(".figure")) link.click();
}

/** @param {1 | -1} direction */
function step(direction) {
  const links = steps();
  const here = chosenFigure() ?? document.activeElement?.closest("tr, li");
  const at = links.findIndex((link) => here?.contains(link));
  goTo(links[Math.min(Math.max(at + direction, 0), links.length - 1)]);
}

/** Returns whether the key meant anything. A capital is a click with Shift. @param {string} typed */
function press(typed) {
  const key = typed.toLowerCase();
  if (key === "j" || key === "k") {
    step(key === "j" ? 1 : -1);
    return true;
  }
  const named = all(`[aria-keyshortcuts="${CSS.escape(key)}"]:not(:disabled)`).filter((it) => !it.closest("[hidden]"));
  const control = named.find((it) => it.closest(".figure") === chosenFigure()) ?? named.find((it) => !it.closest(".figure"));
  const shiftKey = key !== typed && control instanceof HTMLButtonElement;
  if (control instanceof HTMLInputElement) control.focus();
  else if (control) control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, shiftKey }));
  // The first press only shows which figure the second would decide on.
  else if (named.length > 0 && !chosenFigure()) step(1);
  return named.length > 0;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = event.target instanceof HTMLElement ? event.target : document.body;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) target.closest("form")?.requestSubmit();
  if (event.key === "Escape" && !target.closest("dialog")) {
    complain("");
    for (const menu of all(".menu[open]")) menu.removeAttribute("open");
    if (target.matches(TYPING)) target.blur();
  }
  if (event.ctrlKey || event.metaKey || event.altKey || event.key.length > 1 || localStorage.getItem("keys") === "off") return;
  if (target.matches(TYPING) || one("dialog[open]")) return;
  // A key that is held down may step, but must not decide on one figure after another.
  if (event.repeat && !"jk".includes(event.key)) return;
  if (isBusy()) waiting.push(event.key);
  else if (press(event.key)) event.preventDefault();
}

function catchUp() {
  // What was pressed ahead was meant for a page on which the last decision had gone through.
  if (one("#alert")?.textContent) waiting.length = 0;
  while (!isBusy() && waiting.length > 0) {
    const key = waiting.shift() ?? "";
    // Once an earlier key has led into a field, the rest are its text.
    const here = document.activeElement;
    if (here?.matches(TYPING)) document.execCommand("insertText", false, key);
    else if (!one("dialog[open]")) press(key);
  }
}

export function listenForKeys() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("idle", catchUp);
  document.addEventListener("focusin", ({ target }) => {
    const figure = target instanceof HTMLElement && target.matches(":focus-visible") && target.closest(".figure");
    if (figure && figure !== chosenFigure()) one("[data-step]", figure)?.click();
  });
  const switched = /** @type {HTMLInputElement} */ (one("#keys-on"));
  switched.checked = localStorage.getItem("keys") !== "off";
  switched.addEventListener("change", () => localStorage.setItem("keys", switched.checked ? "on" : "off"));
}
