/* global drawMap, drawTimeline, periodName */

// Filters and sorts the events. The filters, the order and the place in the list are kept in the address.
(() => {
  /** @type {(selector: string) => HTMLElement} */
  const one = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
  const table = /** @type {HTMLTableElement} */ (one("#event-table"));
  const input = /** @type {HTMLInputElement} */ (one(".search input"));
  const [list, map, timeline] = [one(".events"), one(".overview .map"), one(".overview .periods")];
  const headings = [...table.querySelectorAll("thead th")].filter((cell) => cell instanceof HTMLTableCellElement);
  const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
  const state = new URLSearchParams(location.search);

  /** Words without case or accents, each after a space, so that "oman" does not find "woman". */
  const folded = (/** @type {string} */ text) =>
    ` ${text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim()}`;

  /** @type {PileEvent[]} */
  const events = [...(table.tBodies[0]?.rows ?? [])].map((row) => {
    const { date = "", position, keywords } = row.dataset;
    const texts = [...row.querySelectorAll("th, td:not(.number)")].map((cell) => cell.textContent);
    return {
      row,
      date,
      place: row.querySelector("[data-label=Place]")?.textContent ?? "",
      position: position ? /** @type {[number, number]} */ (position.split(" ").map(Number)) : null,
      words: folded([...texts, keywords].join(" ")),
    };
  });

  /** @param {Record<string, string>} changes An empty value removes its entry. */
  function remember(changes) {
    for (const [name, value] of Object.entries(changes)) {
      if (value) state.set(name, value);
      else state.delete(name);
    }
    try {
      history.replaceState(null, "", `${location.pathname}${state.size ? "?" : ""}${state}${location.hash}`);
    } catch {
      // A page within a notebook has no address of its own; `state` still serves until it is closed.
    }
  }

  /** @type {(position: [number, number], box: number[]) => boolean} */
  const isInside = ([x, y], [west = 0, south = 0, east = 0, north = 0]) => x >= west && x <= east && y >= south && y <= north;

  /**
   * The box around a cluster, and then the places in it that belong to its neighbours.
   * @type {(box: Area, positions: [number, number][]) => string}
   */
  function areaOf(box, positions) {
    const own = new Set(positions.map((position) => position.join("_")));
    const inside = events.flatMap(({ position }) => (position && isInside(position, box) ? [position.join("_")] : []));
    return [box.join("_"), ...new Set(inside.filter((position) => !own.has(position)))].join("~");
  }

  function filter() {
    const terms = (state.get("search") ?? "").split(/\s+/).map(folded);
    const [period, area] = [state.get("period") ?? "", state.get("area")];
    const [box = "", ...leftOut] = (area ?? "").split("~");
    const shown = events.filter(({ row, words, date, position }) => {
      const isInArea = !area || (position && isInside(position, box.split("_").map(Number)) && !leftOut.includes(position.join("_")));
      row.hidden = !(isInArea && date.startsWith(period) && terms.every((term) => words.includes(term)));
      return !row.hidden;
    });
    const isFiltered = period || area || state.get("search");
    one(".search [role=status]").textContent = isFiltered ? `${shown.length} of ${events.length}` : "";
    one("[data-clears=area]").hidden = !area;
    one("[data-clears=period]").hidden = !period;
    one("[data-clears=period] span").textContent = period && periodName(period);
    if (list.clientWidth === 0) return;
    if (!map.hidden) drawMap(map, shown, (box, positions) => narrow(map, { area: areaOf(box, positions) }));
    if (!timeline.hidden) drawTimeline(timeline, shown, (period) => narrow(timeline, { period }));
    // Each figure is one stop for Tab, and the arrow keys move within it.
    for (const figure of [map, timeline]) buttons(figure).forEach((button, index) => (button.tabIndex = index ? -1 : 0));
  }

  /** @param {HTMLElement} figure */
  const buttons = (figure) => [...figure.querySelectorAll("button")];

  /** @type {(figure: HTMLElement, changes: Record<string, string>) => void} */
  function narrow(figure, changes) {
    remember(changes);
    filter();
    buttons(figure)[0]?.focus({ preventScroll: true });
  }

  /** Unknown values come last in either direction: they are not the smallest. */
  function sort() {
    const [name, order = "ascending"] = state.get("sort")?.split("-") ?? [];
    const heading = headings.find((cell) => cell.dataset.column === name);
    if (!heading) return;
    table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", order);
    const rows = events.map(({ row }) => {
      const cell = row.cells[heading.cellIndex];
      return { row, key: cell?.dataset.sort ?? cell?.textContent?.trim() ?? "" };
    });
    const sign = order === "ascending" ? 1 : -1;
    rows.sort((a, b) => Number(a.key === "") - Number(b.key === "") || sign * collator.compare(a.key, b.key));
    table.tBodies[0]?.replaceChildren();
    for (const { row } of rows) table.tBodies[0]?.append(row);
  }

  /** Returns to where the list was left. */
  function resume() {
    if (list.clientWidth === 0) return;
    filter();
    const opened = events.map(({ row }) => row.querySelector("a")).find((link) => link?.hash === `#event-${state.get("opened")}`);
    opened?.focus({ preventScroll: true });
    scrollTo(0, Number(state.get("top")));
  }

  for (const heading of headings) {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const current = heading.getAttribute("aria-sort");
      const isDescending = current ? current === "ascending" : heading.matches(".number:not(:first-child)");
      remember({ sort: `${heading.dataset.column}-${isDescending ? "descending" : "ascending"}` });
      sort();
    });
  }
  input.addEventListener("input", () => {
    remember({ search: input.value.trim() });
    filter();
  });
  for (const name of ["area", "period"]) {
    one(`[data-clears=${name}]`).addEventListener("click", () => narrow(name === "area" ? map : timeline, { [name]: "" }));
  }
  for (const figure of [map, timeline]) {
    figure.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const all = buttons(figure);
      all[all.findIndex((button) => button === event.target) + step]?.focus();
    });
  }
  table.addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (link) remember({ opened: link.hash.replace("#event-", ""), top: String(Math.round(scrollY)) });
  });
  let scrolling = 0;
  addEventListener("scroll", () => {
    clearTimeout(scrolling);
    // A scroll within an event must not be remembered just as the list comes back.
    if (list.clientWidth === 0) return;
    scrolling = setTimeout(() => list.clientWidth && remember({ top: scrollY ? String(Math.round(scrollY)) : "" }), 200);
  });
  // Escape first clears a chosen finding, and then leaves the event.
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && list.clientWidth === 0 && !document.querySelector(".chosen")) location.hash = "events";
  }, { capture: true });
  // An older entry of the history has older filters in its address.
  addEventListener("hashchange", () => {
    clearTimeout(scrolling);
    remember({});
    if (list.clientWidth) resume();
    else if (/^#event-\d+$/.test(location.hash)) scrollTo(0, 0);
  });
  let width = innerWidth;
  addEventListener("resize", () => width !== (width = innerWidth) && filter());
  addEventListener("load", resume);

  history.scrollRestoration = "manual";
  input.value = state.get("search") ?? "";
  one(".search").hidden = false;
  map.hidden = !events.some(({ position }) => position);
  timeline.hidden = !events.some(({ date }) => date);
  sort();
  filter();
})();
