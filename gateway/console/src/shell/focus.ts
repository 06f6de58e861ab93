/**
 * When what has the focus leaves the page, a browser sends the keyboard back to the top. This gives
 * the focus to what offers to undo that, or else to the nearest part of the page that has stayed.
 */
export function keepFocus() {
  let focused: Element | undefined;
  let around: HTMLElement[] = [];
  addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    focused = target;
    around = [target, ...(target.closest("dialog") ? around.filter((part) => !part.closest("dialog")) : [])];
    const parts: HTMLElement[] = [];
    for (let part = target.parentElement; part; part = part.parentElement)
      if (part.matches("fieldset, dialog, section, main")) parts.push(part);
    around.splice(1, 0, ...parts);
  });
  new MutationObserver(() => {
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    const nearest = around.find((part) => part.isConnected);
    const heir =
      (nearest?.matches("section, main") && document.querySelector<HTMLElement>("[data-takes-focus]")) ||
      nearest;
    if (heir && heir.tabIndex < 0) heir.tabIndex = -1;
    heir?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
