// Choosing an item lights its passages and brings them into view in every report.
(() => {
  /** @type {(root: ParentNode, selector: string) => HTMLElement[]} */
  const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

  /** @param {Element} root */
  function clear(root) {
    for (const element of all(root, ".chosen, .lit, .cited, .aside")) {
      element.classList.remove("chosen", "lit", "cited", "aside");
    }
    for (const link of all(root, "[data-key][aria-current]")) link.removeAttribute("aria-current");
    for (const status of all(root, ".pane-status")) status.textContent = "";
    for (const button of all(root, ".pane-clear")) button.hidden = true;
  }

  /**
   * @param {Element} root
   * @param {HTMLElement} link
   * @param {Element} [still] A report that the user is reading, and that must not move.
   */
  function choose(root, link, still) {
    clear(root);
    link.setAttribute("aria-current", "true");
    link.closest("[data-item]")?.classList.add("chosen");
    /** @type {Map<Element, HTMLElement>} */
    const firstMarks = new Map();
    for (const mark of all(root, `mark[data-keys~="${Number(link.dataset.key)}"]`)) {
      mark.classList.add("lit");
      const report = mark.closest(".report");
      if (report && !firstMarks.has(report)) firstMarks.set(report, mark);
    }
    const pane = root.querySelector(".pane");
    if (!pane || firstMarks.size === 0) return;

    const total = pane.querySelectorAll(".report").length;
    const wide = getComputedStyle(pane).position === "sticky";
    for (const report of firstMarks.keys()) report.classList.add("cited");
    // A few reports keep their places. Of many, or on a small screen, only those cited are shown.
    pane.classList.toggle("aside", !still && (total > 3 || !wide));
    for (const status of all(pane, ".pane-status")) {
      status.textContent = `Marked in ${firstMarks.size} of ${total} ${total === 1 ? "report" : "reports"}`;
    }
    for (const button of all(pane, ".pane-clear")) button.hidden = false;
    if (!still) pane.querySelector(".columns")?.scrollTo(0, 0);
    bringIntoView([...firstMarks].filter(([report]) => report !== still).map(([, mark]) => mark));
    if (!still && !wide) link.closest("[data-item]")?.scrollIntoView({ block: "start" });
  }

  /**
   * Measures every mark before it scrolls any, so that the page is laid out once.
   * @param {HTMLElement[]} marks
   */
  function bringIntoView(marks) {
    const moves = marks.map((mark) => {
      const box = mark.closest(".scroll");
      const spare = Math.max((box?.clientHeight ?? 0) - mark.offsetHeight, 0);
      return { box, top: mark.offsetTop - spare * 0.35 };
    });
    for (const { box, top } of moves) box?.scrollTo(0, top);
  }

  /**
   * Chooses the weightiest item that rests on a marked passage.
   * @param {Element} root
   * @param {HTMLElement} mark
   */
  function chooseFromMark(root, mark) {
    const [link] = all(root, `[data-key="${parseInt(mark.dataset.keys ?? "", 10)}"]`);
    if (!link) return;
    choose(root, link, mark.closest(".report") ?? undefined);
    const item = link.closest("[data-item]");
    item?.closest("details")?.setAttribute("open", "");
    item?.scrollIntoView({ block: "center" });
  }

  document.addEventListener("click", (event) => {
    const target = event.target;
    const root = target instanceof Element && target.closest(".crossread");
    if (!root) return;
    const link = target.closest("a[data-key]");
    if (link instanceof HTMLElement) {
      event.preventDefault();
      choose(root, link);
    } else if (target.closest(".pane-clear")) {
      const [chosen] = all(root, "[data-key][aria-current]");
      clear(root);
      chosen?.focus({ preventScroll: true });
    } else if (getSelection()?.isCollapsed !== false && !target.closest("a, button, summary, label, input, select, textarea")) {
      const mark = target.closest(":is(.pane:not(.aside), .draft .text) mark[data-keys]:not(.plain)");
      const own = target.closest("[data-item]")?.querySelector("a[data-key]");
      if (mark instanceof HTMLElement) chooseFromMark(root, mark);
      else if (own instanceof HTMLElement) choose(root, own);
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") all(document, ".crossread").forEach(clear);
  });

  // Paper cannot unfold anything, so whole items are opened for it. Repeats and folded sections stay as they are.
  /** @type {HTMLElement[]} */
  let openedForPrint = [];
  addEventListener("beforeprint", () => {
    openedForPrint = all(document, "details.fold:not([open], .same, .folded > *)");
    for (const fold of openedForPrint) fold.setAttribute("open", "");
  });
  addEventListener("afterprint", () => openedForPrint.forEach((fold) => fold.removeAttribute("open")));

  document.documentElement.classList.add("interactive");
})();
