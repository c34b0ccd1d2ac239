// Every page and dialog of a casebook: accessible at desk and phone widths, and inert to markup.
import assert from "node:assert/strict";
import { test } from "node:test";

import { casebook, click, drop, figure, follow, mine, press, radio, recorded, rename, reveal, serve, visit, wire } from "./casebook.js";
import { PHONE, assertAccessible, crossread, open, shoot } from "./harness.js";

const SCREENS = { desk: {}, phone: PHONE, dark: { colorScheme: "dark" } };
const DIALOGS = ["Correct", "Reject", "Add figure", "Choose best", "Note", "Merge", "Split", "Mark copies", "Export"];
DIALOGS.push("Search", "Dismiss", "Change Date", "Change Place", "Add a victim", "No conflict", "Change report A");
DIALOGS.push("Whom it counts", "Who gives it", "Record a dispute");

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`every page and dialog is accessible: ${screen}`, async (t) => {
    const book = casebook();
    const { url } = await serve(t, book);
    const page = await open(t, url, options);
    const look = async (name, path) => {
      if (path !== undefined) await page.goto(url + path);
      await shoot(page, `casebook-${screen}-${name}`);
      await assertAccessible(page);
    };
    await look("empty");
    await look("empty-log", "log");
    crossread("add", book, "examples/market-fire");
    await drop(page, { "pile.jsonl": [wire, radio, mine].map((report) => JSON.stringify(report)).join("\n") });
    await look("list", "");
    await look("search", "?q=fire+chief");
    await look("nothing", "?q=avalanche");
    await look("missing", "events/99");
    await look("row", "events/1/row");
    await look("feeds", "feeds");
    await look("report", "reports/1");
    await click(page, "Remove for good…");
    await look("remove");
    await look("draft", "events/1/check");
    await page.getByLabel("Draft").fill("Ninety people died in the market fire in Port Averly.\n\nThe fire destroyed 85 stalls.");
    await follow(page, () => click(page, "Check it"));
    assert.ok(await page.locator(".tally").isVisible());
    await look("checked");
    await look("event", "events/1");
    for (const name of screen === "dark" ? ["Correct"] : DIALOGS) {
      await click(page, name);
      await look(name.toLowerCase().replace(" ", "-"));
      await click(page, "Cancel");
    }
    await click(page, "Accept");
    await click(page, "Reject", page.locator(".figure:has([data-accepts])"));
    await click(page, "Reject");
    await look("decided");
    await press(page, "?");
    await look("keys");
    await look("log", "log");
  });
}

test("a figure is corrected by touch on a phone", async (t) => {
  const page = await visit(t, casebook([wire]), "events/1", PHONE);
  await (await reveal(figure(page, "12 killed"))).getByRole("link", { name: "12 killed" }).tap();
  await shoot(page, "casebook-phone-chosen");
  await figure(page, "12 killed").getByRole("button", { name: "Correct" }).tap();
  await page.keyboard.type("21");
  await click(page, "Correct");
  assert.equal(await recorded(page, "Killed"), 21);
});

test("the keys can be turned off", async (t) => {
  const page = await visit(t, casebook([wire]), "events/1");
  await press(page, "?");
  await page.getByLabel("Use these keys").uncheck();
  await press(page, "Escape", "n");
  assert.equal(await page.locator("dialog[open]").count(), 0);
});

test("markup in a report, a note, a name or a search stays text", async (t) => {
  const markup = (name) => `"'></textarea></title><img class=planted src=x onerror=alert(1)><script class=planted>alert(2)</script>${name}`;
  const report = {
    ...wire,
    id: markup("id"),
    title: markup("title"),
    outlet: markup("outlet"),
    author: markup("author"),
    url: "javascript:alert(3)",
    text: `${wire.text} ${markup("text")}, and six people are missing.`,
  };
  const { url } = await serve(t, casebook([mine]));
  const page = await open(t, url);
  const shows = async (...names) => {
    assert.equal(await page.locator(".planted, a[href^=javascript]").count(), 0);
    const text = await page.locator("body").textContent();
    for (const name of names) assert.ok(text.includes(markup(name)), `${name} on ${page.url()}`);
  };
  await drop(page, { "pile.jsonl": JSON.stringify(report), [markup("file").replaceAll(/["/]/g, "")]: "" });
  await shows("title");
  await page.goto(`${url}events/2`);
  await rename(page, "<img class=planted src=x>");
  await press(page, "5");
  await page.keyboard.insertText(markup("blamed"));
  await press(page, "Enter");
  await click(page, "Note");
  await page.keyboard.insertText(markup("note"));
  await click(page, "Save the note");
  await click(page, "Correct", page.locator(".figure").last());
  await shows("title", "outlet", "text", "note", "blamed");

  const pages = { "": ["title"], log: ["note"], "reports/2": ["title", "outlet", "author", "text"], "events/1": [] };
  pages[`?q=${encodeURIComponent(markup("text"))}`] = ["title"];
  pages["events/2/row"] = ["title"];
  pages["events/2/check"] = ["title"];
  for (const [path, names] of Object.entries(pages)) {
    await page.goto(url + path);
    await shows(...names);
  }
  await page.getByLabel("Draft").fill(`Ninety people died. ${markup("draft")}`);
  await follow(page, () => click(page, "Check it"));
  assert.ok(await page.locator(".tally").isVisible());
  await shows("draft", "outlet");
});
