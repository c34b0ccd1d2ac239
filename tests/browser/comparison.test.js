import assert from "node:assert/strict";
import { test } from "node:test";

import { IN_FIREFOX, PHONE, asPrinted, assertAccessible, jsonl, open, pageOf, shoot } from "./harness.js";
import { landslide } from "./reports.js";

const example = pageOf("examples/market-fire");
const [two, twenty, many] = [2, 20, 300].map((count) => pageOf(jsonl(landslide(count))));
// Firefox cannot be sent a touch.
const TAP = IN_FIREFOX ? "click" : "tap";
const CONFLICT = ".item.conflict .claim a";

/** For each report with a lit passage, whether the first lies within the report's scrolled box. */
function litInView(page) {
  return page.$$eval(".report:has(.lit)", (reports) =>
    reports.map((report) => {
      const [mark, box] = [".lit", ".scroll"].map((part) => report.querySelector(part).getBoundingClientRect());
      return mark.height > 0 && mark.top >= box.top && mark.bottom <= box.bottom;
    }),
  );
}

for (const [name, url, count] of [["two", two, 2], ["twenty", twenty, 20]]) {
  test(`choosing a finding brings its passages into view in ${name} reports`, async (t) => {
    const page = await open(t, url);
    await page.locator(CONFLICT).first().click();
    assert.deepEqual(await litInView(page), Array(count).fill(true));
    assert.equal(await page.textContent(".pane-status"), `Marked in ${count} of ${count} reports`);
    await shoot(page, name);
  });
}

test("two reports stand side by side", async (t) => {
  const page = await open(t, two);
  const [a, b] = await Promise.all([0, 1].map((n) => page.locator(".report").nth(n).boundingBox()));
  assert.ok(a.y === b.y && a.x + a.width <= b.x);
});

test("three hundred reports read in three screens", async (t) => {
  const page = await open(t, many, { viewport: { width: 1920, height: 1080 } });
  const { height } = await page.locator(".summary").boundingBox();
  assert.ok(height <= 3 * 1080, `the summary is ${height} pixels high`);
  await shoot(page, "three-hundred");
});

test("the keyboard chooses a finding, and Escape clears it", async (t) => {
  const page = await open(t, example);
  for (let presses = 0; !(await page.locator(`${CONFLICT}:focus`).count()); presses++) {
    assert.ok(presses < 60, "Tab does not reach the conflict");
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  assert.match((await page.locator(".lit").allTextContents()).join(" "), /31.*58/);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".lit").count(), 0);
});

test("the account and each source's toll are on the first screen, and only the conflicts are unfolded", async (t) => {
  const page = await open(t, example, { viewport: { width: 1440, height: 1000 } });
  const headings = await page.locator(".summary > section:not(.folded) h2").allTextContents();
  assert.deepEqual(headings, ["Account", "Who says what", "In the reports’ words", "Record", "Toll over time", "Conflicts"]);
  const { y, height } = await page.locator(".who tbody tr").first().boundingBox();
  assert.ok(y + height <= 1000, `the row of the dead ends at ${y + height}`);
  assert.equal(await page.locator(".folded .item:visible").count(), 0);
  await page.locator("#agreements summary").first().click();
  assert.ok(await page.locator("#agreements .item").first().isVisible());
});

test("a sentence of the account leads to its words", async (t) => {
  const page = await open(t, example, { viewport: { width: 1440, height: 1000 } });
  await page.locator(".prose > span", { hasText: "differ" }).getByRole("link").click();
  assert.match((await page.locator(".lit").allTextContents()).join(" "), /31.*58/);
  await page.mouse.move(0, 0);
  await shoot(page, "example");
});

test("Copy gives the account with numbered sources", async (t) => {
  const page = await open(t, example);
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByText("Copied").waitFor();
  await page.evaluate(() => document.body.prepend(Object.assign(document.createElement("textarea"), { id: "story" })));
  await page.locator("#story").press("ControlOrMeta+v");
  assert.match(await page.inputValue("#story"), /^[^\n]*(19|Nineteen) people[^\n]*\. \[1\][^]*\n\nSources\n\[1\] (Specimen Courier|Placeholder Radio), /);
});

test("where the clipboard is closed, Copy shows the text, selected", async (t) => {
  const page = await open(t, example);
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await page.getByRole("button", { name: "Copy" }).click();
  const selected = await page.$eval(".plain-text:focus", (box) => box.value.slice(box.selectionStart, box.selectionEnd));
  assert.match(selected, /(19|Nineteen) people[^]*Sources/);
});

test("a marked passage leads back to its finding", async (t) => {
  const page = await open(t, example);
  await page.locator(".text mark.conflict").last().click();
  assert.equal(await page.locator(".item.conflict.chosen").count(), 1);
});

test("each status has a line of its own, so colour is not needed", async (t) => {
  const page = await open(t, example);
  const line = (tone) => page.$eval(`.text mark.${tone}`, (mark) => getComputedStyle(mark).textDecorationStyle);
  assert.equal(new Set(await Promise.all(["conflict", "updated", "agree", "single"].map(line))).size, 4);
});

for (const [name, options] of Object.entries({ light: {}, dark: { colorScheme: "dark" }, phone: PHONE })) {
  test(`the page is accessible: ${name}`, async (t) => {
    const page = await open(t, example, options);
    await assertAccessible(page);
    await shoot(page, name, { fullPage: name !== "dark" });
    await page.locator(CONFLICT).first().click();
    await assertAccessible(page);
  });
}

test("on a phone the passages come up over the summary", async (t) => {
  const page = await open(t, two, PHONE);
  await page.locator(CONFLICT).first()[TAP]();
  assert.deepEqual(await litInView(page), [true, true]);
  for (const mark of await page.locator(".lit").all()) {
    const { y, height } = await mark.boundingBox();
    assert.ok(y > 0 && y + height < PHONE.viewport.height);
  }
  await shoot(page, "phone-chosen");
  await page.getByRole("button", { name: "Clear" })[TAP]();
  assert.equal(await page.locator(".pane.aside").count(), 0);
});

test("print cuts off no report, even while a finding is chosen", async (t) => {
  const page = await open(t, twenty, { colorScheme: "dark" });
  await page.locator(".record .value").first().click();
  await asPrinted(page);
  const whole = await page.$$eval(".scroll", (all) => all.map((box) => box.clientHeight > 0 && box.scrollHeight <= box.clientHeight));
  assert.deepEqual(whole, Array(20).fill(true));
  assert.equal(await page.$eval("body", (body) => getComputedStyle(body).backgroundColor), "rgb(255, 255, 255)");
});

test("without the script, a finding links to its report", { skip: IN_FIREFOX && "Firefox cannot be told to run no script" }, async (t) => {
  const page = await open(t, example, { javaScriptEnabled: false });
  await page.locator(CONFLICT).first().click();
  assert.match(await page.locator(".report:target").textContent(), /31/);
});

test("a report's markup stays text, code point for code point", async (t) => {
  const markup = `<img src=x onerror="alert(1)"></div><script>alert(2)</script>&amp;`;
  const text = `\n🕯 Five people were killed ${markup}, police said.\r\nIt rained.`;
  const page = await open(t, pageOf(jsonl([{ id: markup, outlet: markup, title: markup, text }])));
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.textContent("[data-report]"), text.replace("\r", " "));
  assert.ok((await page.textContent(".report")).includes(markup));
});
