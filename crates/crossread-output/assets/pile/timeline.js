/* exported drawTimeline, periodName */

/**
 * "4 March 2031", "March 2031", "2031" or "the 2030s", for as much of an ISO 8601 date.
 * @param {string} period
 */
function periodName(period) {
  if (period.length <= 4) return period.length === 4 ? period : `the ${period}0s`;
  const day = period.length > 7 ? "numeric" : undefined;
  return new Date(period).toLocaleDateString("en-GB", { timeZone: "UTC", day, month: "long", year: "numeric" });
}

/**
 * Draws the number of events in each day, month, year or decade: the shortest of which the bars fit.
 * @param {HTMLElement} figure
 * @param {PileEvent[]} events
 * @param {(period: string) => void} choose
 */
function drawTimeline(figure, events, choose) {
  const LEAST_BAR = 7;
  const DAY = 86_400_000;
  const bars = /** @type {HTMLElement} */ (figure.querySelector(".marks"));
  const dates = events.map(({ date }) => date).filter((date) => Date.parse(date)).sort();
  const [first, last] = [Date.parse(dates[0] ?? ""), Date.parse(dates.at(-1) ?? "")];
  const units = [
    { length: 10, days: 1, name: "day" },
    { length: 7, days: 30, name: "month" },
    { length: 4, days: 365, name: "year" },
  ];
  const decade = { length: 3, days: 3650, name: "decade" };
  const unit = units.find(({ days }) => (last - first) / DAY / days < bars.clientWidth / LEAST_BAR) ?? decade;

  /** @type {Map<string, number>} */
  const counts = new Map();
  for (let time = first; time <= last; time += Math.ceil(unit.days / 2) * DAY) {
    counts.set(new Date(time).toISOString().slice(0, unit.length), 0);
  }
  // A date that gives only the month belongs to none of its days.
  const periods = dates.filter((date) => date.length >= unit.length).map((date) => date.slice(0, unit.length));
  for (const period of periods) counts.set(period, (counts.get(period) ?? 0) + 1);
  const most = Math.max(1, ...counts.values());
  const bar = (/** @type {[string, number]} */ [period, count]) => {
    const element = document.createElement(count ? "button" : "span");
    if (count) {
      element.title = element.ariaLabel = `${count} ${count > 1 ? "events" : "event"}, ${periodName(period)}`;
      element.style.setProperty("--share", `${(100 * count) / most}%`);
      element.addEventListener("click", () => choose(period));
    }
    return element;
  };
  bars.replaceChildren(...[...counts].map(bar));

  const all = [...counts.keys()];
  const texts = {
    ".from": all.length ? periodName(all[0] ?? "") : "",
    ".to": all.length > 1 ? periodName(all.at(-1) ?? "") : "",
    ".scale": all.length ? `up to ${most} a ${unit.name}` : "",
    ".lacking": events.length > periods.length ? `${events.length - periods.length} not on the timeline` : "",
  };
  for (const [part, text] of Object.entries(texts)) /** @type {HTMLElement} */ (figure.querySelector(part)).textContent = text;
}
