// What an event's page leads with, and whose decision a step is.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { casebook, click, decide, figure, logged, mine, press, radio, rename, rows, serve, visit, wire } from "./casebook.js";
import { PHONE, assertAccessible, crossread, open, shoot } from "./harness.js";

const SCREENS = { desk: { viewport: { width: 1280, height: 800 } }, phone: PHONE };

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`the first screen has the title, the tolls and a doubt with its words and buttons: ${screen}`, async (t) => {
    const book = casebook();
    crossread("add", book, "examples/market-fire");
    const page = await visit(t, book, "events/1", options);
    await shoot(page, `casebook-first-${screen}`);
    const doubt = page.locator("#to-decide .question").first();
    assert.match(await doubt.innerText(), /31[^]*58|58[^]*31/);
    for (const part of [page.locator("h1"), page.locator("#tolls"), doubt.locator("mark").first(), doubt.getByRole("button", { name: "Accept" }).first()]) {
      const { y, height } = await part.boundingBox();
      assert.ok(y + height <= options.viewport.height, `${part} ends at ${y + height}`);
    }
    assert.ok(await page.locator("#figures .figure").first().isHidden());
  });
}

test("a dispute is recorded between a count and a passage", async (t) => {
  const page = await visit(t, casebook([wire]), "events/1");
  await click(page, "Record a dispute", figure(page, "12 killed"));
  await page.locator("[name=second_words]").fill("list has 9 names");
  await assertAccessible(page);
  await decide(page, { "What is in dispute": "how many died" }, "Record");
  const conflict = (await rows(page, "findings.csv")).filter((row) => row.status === "conflict");
  assert.deepEqual(conflict.map((row) => row.topic), ["how many died", "how many died"]);
});

test("a reviewer says who gives a count", async (t) => {
  const page = await visit(t, casebook([wire]), "events/1");
  await click(page, "Who gives it", figure(page, "30 wounded"));
  await decide(page, { "Given by": "Ines Corvane" });
  assert.equal((await rows(page, "events.csv"))[0].wounded_source, "Ines Corvane (Example Wire)");
});

test("each tab signs with the name that it shows, and undoing another's step names them first", async (t) => {
  const { url } = await serve(t, casebook([wire]));
  const [ada, bo] = [await open(t, `${url}events/1`), await open(t, `${url}events/1`)];
  await rename(bo, "Bo");
  await click(ada, "Accept", figure(ada, "12 killed"));
  await bo.reload();
  await press(bo, "u");
  assert.deepEqual(await logged(bo), ["Ada accepted 12 killed"]);

  await bo.getByRole("button", { name: "Undo no. 1" }).click();
  assert.match(await bo.locator("#confirm[open]").innerText(), /Ada/);
  await click(bo, "Go on");
  assert.deepEqual(await logged(bo), ["Ada accepted 12 killed", "Bo undid decision 1"]);
});

test("the undo key says what it undid", async (t) => {
  const page = await visit(t, casebook([wire]), "events/1");
  await click(page, "Accept", figure(page, "12 killed"));
  await press(page, "u");
  assert.match(await page.locator("#said").innerText(), /accepted 12 killed/);
});

test("merging into a dismissed event is asked first", async (t) => {
  const page = await visit(t, casebook([wire, radio], [mine]), "events/2");
  const event = page.url();
  await Promise.all([page.waitForEvent("load"), press(page, "q", "Enter")]);
  await page.goto(event);
  await press(page, "m");
  await page.getByLabel("Number of the other event").fill("1");
  await page.keyboard.press("Enter");
  assert.match(await page.locator("#confirm[open]").innerText(), /dismissed/);
  await page.keyboard.press("Enter");
  await page.reload();
  assert.equal(await page.locator(".pane .report").count(), 1);
});

test("a note is erased from the file", async (t) => {
  const book = casebook([wire]);
  const page = await visit(t, book, "events/1");
  await press(page, "n");
  await decide(page, { Note: "Quillon Varsk rang" }, "Save the note");
  assert.ok(readFileSync(book).includes("Quillon"));
  await page.locator("#notes").getByRole("button", { name: /^Erase/ }).click();
  await click(page, "Go on");
  assert.match(await page.locator("#log").innerText(), /Its text was erased/);
  assert.ok(!readFileSync(book).includes("Quillon"));
});
