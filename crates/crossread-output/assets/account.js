// The Copy button gives the account with numbered sources. Where the clipboard is closed to the page, it shows that text.
(() => {
  document.addEventListener("click", async (event) => {
    const account = event.target instanceof Element && event.target.closest(".copy")?.closest(".account");
    const text = account && account.querySelector("textarea");
    const status = account && account.querySelector("[role=status]");
    if (!text || !status) return;
    try {
      await navigator.clipboard.writeText(text.value);
      status.textContent = "Copied, with numbered sources";
    } catch {
      text.hidden = false;
      text.focus();
      text.select();
      status.textContent = "Copy the selected text";
    }
  });
})();
