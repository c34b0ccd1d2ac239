import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, asPrinted, assertAccessible, back, jsonl, open, pageOf, shoot } from "./harness.js";
import { landslide, others, worldwide } from "./reports.js";

const pile = pageOf("stories", jsonl([...landslide(8), ...others]));
const world = pageOf("stories", jsonl(worldwide));
const column = (page, label) => page.locator(`tbody tr:visible [data-label=${label}]`).allTextContents();

test("a column sorts by number, with the unknown last both ways", async (t) => {
  const page = await open(t, pile);
  const heading = page.getByRole("button", { name: "Killed" });
  await heading.click();
  assert.deepEqual(await column(page, "Killed"), ["104", "≥23", "9", "?"]);
  await shoot(page, "pile");
  await heading.press("Enter");
  assert.deepEqual(await column(page, "Killed"), ["9", "≥23", "104", "?"]);
});

test("the search ignores case and accents, and knows the outlets", async (t) => {
  const page = await open(t, pile);
  await page.getByLabel("Search").fill("CORVENA gas");
  assert.deepEqual(await column(page, "Killed"), ["9"]);
  await page.getByLabel("Search").fill("example outlet");
  assert.deepEqual(await column(page, "Reports"), ["8"]);
  assert.equal(await page.textContent(".search [role=status]"), "1 of 4");
});

test("a row opens its comparison, and Back returns to the same search", async (t) => {
  const page = await open(t, pile);
  await page.getByLabel("Search").fill("landslide");
  await page.getByRole("link", { name: /landslide/ }).click();
  assert.equal(await page.locator(".events").isVisible(), false);
  await page.locator(".event:visible").getByRole("link", { name: "1 conflict" }).click();
  await page.locator(".event:visible .item.conflict .claim a").first().click();
  assert.equal(await page.locator(".report:visible:has(.lit)").count(), 8);
  await assertAccessible(page);
  await shoot(page, "pile-event");
  await back(page);
  await back(page);
  assert.deepEqual(await column(page, "Reports"), ["8"]);
});

test("the search finds a state, a country, a month, a kind and an actor", async (t) => {
  const page = await open(t, world);
  for (const [words, killed] of [
    ["ohio", ["2"]],
    ["peru", ["11", "12"]],
    ["february", ["3", "4"]],
    ["rail crash", ["6"]],
    ["harbour front", ["9"]],
  ]) {
    await page.getByLabel("Search").fill(words);
    assert.deepEqual(await column(page, "Killed"), killed, words);
  }
});

test("the map narrows the list to an area, and then tells its events apart", async (t) => {
  const page = await open(t, world);
  assert.ok((await page.getAttribute(".land", "d")).length > 10_000);
  await shoot(page, "pile-world");
  await page.getByRole("button", { name: /^2 events in (Arequipa|Cusco)/ }).click();
  assert.deepEqual(await column(page, "Killed"), ["11", "12"]);
  await page.getByRole("button", { name: /^1 event in Cusco/ }).click();
  assert.deepEqual(await column(page, "Killed"), ["12"]);
  await page.getByRole("button", { name: "Area on the map" }).click();
  assert.equal((await column(page, "Killed")).length, worldwide.length);
});

test("a cluster opens the events that it counts, though others lie in its box", async (t) => {
  const towns = ["Lyon", "Paris", "Lille", "Metz", "Dijon", "Reims", "Brussels", "Cologne", "Zurich", "Geneva", "Milan", "Munich", "Hamburg", "Amsterdam", "London", "Prague", "Vienna", "Nantes", "Turin", "Lima", "Tokyo"];
  const fires = towns.map((town, n) => ({ id: town, published: `${1990 + n}-03-04`, text: `A fire killed ${n + 2} people in ${town} on Monday.` }));
  const page = await open(t, pageOf("stories", jsonl(fires)));
  const marks = page.locator(".map .marks button");
  for (let n = 0; n < (await marks.count()); n++) {
    const counted = Number(await marks.nth(n).textContent());
    await marks.nth(n).click();
    assert.equal((await column(page, "Killed")).length, counted);
    await page.getByRole("button", { name: "Area on the map" }).click();
  }
  await page.goto(`${page.url().split("?")[0]}?area=2_45_5_51~2.35_48.85`);
  assert.deepEqual((await column(page, "Place")).map((place) => place.split(",")[0]), ["Lyon", "Lille", "Reims", "Brussels"]);
});

test("the timeline narrows the list to a period, by keyboard", async (t) => {
  const page = await open(t, world);
  await page.locator(".periods button").first().focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  assert.deepEqual(await column(page, "Killed"), ["3", "4"]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  assert.equal(await page.textContent(":focus"), "February 2024");
  await page.keyboard.press("Enter");
  assert.equal((await column(page, "Killed")).length, worldwide.length);
});

const WAYS_BACK = {
  "its link": (page) => page.getByRole("link", { name: "All events" }).click(),
  "the browser's button": back,
  Escape: (page) => page.keyboard.press("Escape"),
  "a reload, and then its link": (page) => page.reload().then(() => page.getByRole("link", { name: "All events" }).click()),
  "its link, and then a reload": (page) => page.getByRole("link", { name: "All events" }).click().then(() => page.reload()),
};

for (const [way, goBack] of Object.entries(WAYS_BACK)) {
  test(`leaving an event by ${way} keeps the filters, the order and the place`, async (t) => {
    const page = await open(t, world, { viewport: { width: 1200, height: 400 } });
    await page.getByLabel("Search").fill("2024");
    await page.getByRole("button", { name: "Killed" }).click();
    const link = page.locator("#event-table tbody tr:visible a").nth(6);
    await link.scrollIntoViewIfNeeded();
    const before = { killed: await column(page, "Killed"), top: await page.evaluate(() => Math.round(scrollY)) };
    assert.ok(before.top > 100 && before.killed[0] === "12" && before.killed.length === worldwide.length - 1);
    const opened = await link.textContent();
    await link.click();
    await page.locator(".event:visible .account").waitFor();
    await goBack(page);
    await page.locator("#event-table a:focus").waitFor();
    assert.deepEqual({ killed: await column(page, "Killed"), top: await page.evaluate(() => Math.round(scrollY)) }, before);
    assert.equal(await page.textContent(":focus"), opened);
  });
}

test("every column fits on paper", async (t) => {
  // A4 without its margins.
  const page = await open(t, world, { viewport: { width: 672, height: 1000 } });
  await asPrinted(page);
  const edges = await page.$$eval("#event-table thead th", (all) => all.map((cell) => cell.getBoundingClientRect()).map(({ top, right }) => [top, right]));
  assert.equal(edges.length, 10);
  assert.ok(edges.every(([top, right]) => top === edges[0][0] && right <= 672), JSON.stringify(edges));
  await shoot(page, "pile-print");
});

for (const [name, options] of Object.entries({ light: {}, dark: { colorScheme: "dark" }, phone: PHONE })) {
  test(`the list is accessible: ${name}`, async (t) => {
    const page = await open(t, world, options);
    assert.equal(await page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches), name === "dark");
    await assertAccessible(page);
    await shoot(page, `pile-${name}`);
  });
}
