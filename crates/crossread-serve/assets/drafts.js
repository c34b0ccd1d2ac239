// Keeps what is typed into a form marked `data-keeps`, until it is saved. It stays in this tab, and goes with it.

import { all, field } from "./page.js";

/** Whether the page is being left by one of its own links or forms, so that the tab is not being closed. */
let staysInTab = false;

/** @type {(name: string | undefined) => string} */
const keyOf = (name) => `draft ${name}`;

/** @type {(form: HTMLFormElement) => void} */
export const forgetDraft = (form) => sessionStorage.removeItem(keyOf(form.dataset.keeps));

export function restoreDrafts() {
  for (const saved of all("[data-saved]")) sessionStorage.removeItem(keyOf(saved.dataset.saved));
  for (const form of /** @type {HTMLFormElement[]} */ (all("form[data-keeps]"))) {
    const draft = JSON.parse(sessionStorage.getItem(keyOf(form.dataset.keeps)) ?? "{}");
    for (const [name, value] of Object.entries(draft)) field(form, name).value = value;
  }
}

/** @param {Event} event */
function keep({ target }) {
  const form = target instanceof Element ? target.closest("form") : null;
  if (!form?.dataset.keeps) return;
  const typed = [...new FormData(form)].filter(([, value]) => value !== "");
  forgetDraft(form);
  try {
    if (typed.length > 0) sessionStorage.setItem(keyOf(form.dataset.keeps), JSON.stringify(Object.fromEntries(typed)));
  } catch {
    // It is too long to keep, so leaving brings a warning.
  }
}

/** @param {BeforeUnloadEvent} event */
function warn(event) {
  const typed = /** @type {HTMLTextAreaElement[]} */ (all("form[data-keeps] textarea")).filter((it) => it.value !== it.defaultValue);
  const isKept = typed.every(({ form }) => form?.dataset.sent || sessionStorage.getItem(keyOf(form?.dataset.keeps)));
  if (typed.length > 0 && !(isKept && (staysInTab || sessionStorage.getItem("said")))) event.preventDefault();
  staysInTab = false;
}

export function keepDrafts() {
  document.addEventListener("input", keep);
  document.addEventListener("refreshed", restoreDrafts);
  document.addEventListener("click", ({ target }) => (staysInTab = target instanceof Element && !!target.closest("a")));
  // Unlike "submit", this also comes when a script sends a form.
  document.addEventListener("formdata", ({ target }) => {
    if (target instanceof HTMLFormElement && !target.dataset.does && !target.dataset.keeps) staysInTab = true;
  });
  document.addEventListener("submit", ({ target }) => {
    if (!(target instanceof HTMLFormElement) || target.dataset.does) return;
    [staysInTab, target.dataset.sent] = [true, "sent"];
  });
  addEventListener("beforeunload", warn);
  restoreDrafts();
}
