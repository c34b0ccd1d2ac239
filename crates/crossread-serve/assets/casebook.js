// Connects the page's controls to what they do. Every listener is on the document, since the content is replaced.

import { decisionOf, prepare, submit, watchChanges } from "./decisions.js";
import { keepDrafts } from "./drafts.js";
import { fitToBound, watchSelection } from "./figures.js";
import { listenForKeys } from "./keys.js";
import { pickOnMap, showMap } from "./map.js";
import { all, arrive, ask, attempt, closeDialog, complain, field, fill, keepReviewer, leave, one, post, queue, refresh, root, say } from "./page.js";
import { locate, lookUp } from "./places.js";

/** The decision for which a reason is being given. @type {ReturnType<typeof decisionOf>} */
let awaitingReason = null;

/** @param {string} name @param {HTMLElement} button */
function open(name, button) {
  const dialog = /** @type {HTMLDialogElement} */ (one(`dialog#${name}`));
  const form = /** @type {HTMLFormElement} */ (one("form", dialog));
  // A note that was begun is worth keeping; the other forms depend on what is chosen now.
  const values = button.closest("[data-fill]")?.getAttribute("data-fill");
  if (values || ["correct", "reject", "add", "best", "dispute", "reason"].includes(dialog.id)) form.reset();
  if (values) fill(form, JSON.parse(values));
  const first = prepare(form, button.closest(".figure"));
  complain("");
  dialog.showModal();
  if (name === "place") showMap(form);
  first?.focus();
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
}

/** @param {HTMLFormElement} form */
async function rename(form) {
  const name = field(form, "name").value.trim();
  await post("reviewer", name);
  closeDialog();
  one("#reviewer-name")?.replaceChildren(name);
  sessionStorage.setItem("reviewer", name);
  // Whether an event can be signed off depends on who is asking.
  if (one("[data-event]")) await refresh();
  say(`Decisions are now signed ${name}.`);
}

/** @param {HTMLFormElement} form */
async function remove(form) {
  const removal = { erase_notes: field(form, "erase_notes").checked, why: field(form, "why").value };
  const event = await post(`reports/${form.dataset.report}/removal`, removal);
  await leave(event ? `events/${event}` : "", "The report is removed for good.");
}

/** @param {string} decision */
async function eraseNote(decision) {
  if (!(await ask("Its text is erased from the casebook’s file for good. The log keeps who erased it."))) return;
  await post(`decisions/${decision}/erasure`, null);
  await refresh();
  say("The text is erased.");
}

/** The form for files: the page's own, or on any other page one that is made for a drop. */
function uploadForm() {
  const own = one("#upload");
  if (own instanceof HTMLFormElement) return own;
  const settings = { id: "upload", action: `${root}add`, method: "post", enctype: "multipart/form-data", hidden: true };
  const form = Object.assign(document.createElement("form"), settings);
  form.append(Object.assign(document.createElement("input"), { type: "file", name: "files", multiple: true }));
  return document.body.appendChild(form);
}

/** @param {FileList | null | undefined} files */
function upload(files) {
  if (!files?.length) return;
  const [form, largest] = [uploadForm(), Number(document.documentElement.dataset.largest)];
  if ([...files].reduce((bytes, file) => bytes + file.size + 1024, 0) > largest) {
    field(form, "files").value = "";
    return complain(`The page takes ${largest >> 20} MB at a time. Add these in several parts, or with “crossread add”.`);
  }
  field(form, "files").files = files;
  const reading = `Reading ${files.length === 1 ? "the file" : `${files.length} files`}…`;
  one(".drop b")?.replaceChildren(reading);
  say(reading);
  form.submit();
}

/** Carries the list's filter along the links that lead back into it. */
function keepQueue() {
  if (!one("[data-event]")) return;
  for (const link of /** @type {HTMLAnchorElement[]} */ (all("a[data-in-queue]"))) {
    const address = new URL(link.href);
    new URLSearchParams(queue()).forEach((value, name) => address.searchParams.set(name, value));
    link.href = address.href;
  }
}

document.addEventListener("click", (event) => {
  const { target, shiftKey, detail } = event;
  const button = target instanceof Element ? target.closest("button") : null;
  const picker = target instanceof Element && target.closest(".picker svg")?.closest("form");
  if (picker) attempt(() => pickOnMap(picker, event).then(() => locate(picker)));
  for (const menu of all(".menu[open]")) {
    if (!(target instanceof Element && target.closest("summary")?.parentElement === menu)) menu.removeAttribute("open");
  }
  if (!button) return;
  if (button.form && button.dataset.zooms) showMap(button.form, Number(button.dataset.zooms));
  // The second click of a double one lands on whatever button the first has brought to that spot.
  if (detail > 1) return event.preventDefault();
  const [{ opens, closes, refreshes, looksUp, erases, erasesNote }, decision] = [button.dataset, decisionOf(button)];
  if (opens) open(opens, button);
  else if (closes !== undefined) closeDialog();
  else if (refreshes !== undefined) attempt(refresh);
  else if (looksUp !== undefined) attempt(async () => button.form && lookUp(button.form));
  else if (erasesNote) attempt(() => eraseNote(erasesNote));
  else if (erases !== undefined) attempt(() => post("erasure", null).then(() => leave("", "No trace is left.")));
  else if (decision && shiftKey && one("#reason")) {
    awaitingReason = decision;
    open("reason", button);
  } else if (decision) attempt(() => decision(""));
});

/** What the forms do that are no decision by themselves. @type {Record<string, (form: HTMLFormElement) => unknown>} */
const FORMS = { rename, remove, reason: (form) => awaitingReason?.(field(form, "why").value) };

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { does, download } = form.dataset;
  if (download !== undefined) closeDialog();
  if (!does) return;
  event.preventDefault();
  const isLookUp = document.activeElement?.closest(".lookup");
  attempt(async () => (isLookUp ? lookUp : (FORMS[does] ?? submit))(form));
});

document.addEventListener("change", ({ target }) => {
  const { form, name, value, files } = /** @type {HTMLInputElement} */ (target);
  if (form && name === "bound") fitToBound(form);
  if (form && name === "similar") field(form, "from").value = value;
  if (form && (name === "latitude" || name === "longitude")) {
    locate(form);
    showMap(form);
  }
  if (name === "files") upload(files);
});

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (one("dialog[open]")) return;
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") upload(event.dataTransfer.files);
  });
}

// A page that the browser kept for its Back button was left in the middle of some work.
addEventListener("pageshow", (event) => event.persisted && location.reload());

for (const link of all(".bar nav a")) {
  if (link.getAttribute("href") === location.pathname) link.ariaCurrent = "page";
}
keepReviewer();
listenForKeys();
watchSelection();
watchChanges();
keepDrafts();
keepQueue();
document.addEventListener("refreshed", keepQueue);
arrive();
