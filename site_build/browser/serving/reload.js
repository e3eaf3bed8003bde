// `tableside serve` adds this to each page. It reloads a page that is out of date, and shows a failed build's fault.

(() => {
  const { dataset } = /** @type {HTMLScriptElement} */ (document.currentScript);
  const { fault } = dataset;
  /** The server knows by this mark which version of the page is on show. */
  let { mark } = dataset;
  let asking = new AbortController();

  /**
   * @param {string} question
   * @param {AbortSignal} signal
   */
  async function ask(question, signal) {
    const reply = await fetch(`/.tableside/${question}`, { signal });
    if (!reply.ok) throw new Error("Another server has the port");
    return reply.text();
  }

  /** Check the page after each change, but only while it is in view: all of a browser's tabs share six connections. */
  async function followChanges() {
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    let heard = "";
    while (!document.hidden && !signal.aborted) {
      try {
        const news = await ask(`news?${heard}`, signal);
        if (news !== heard) mark = await ask(`check?${mark}&${location.pathname}`, signal);
        if (!mark) return location.reload();
        heard = news;
      } catch {
        await new Promise((resolve) => setTimeout(resolve, 1000));
      }
    }
  }

  document.addEventListener("visibilitychange", followChanges);
  followChanges();

  if (!fault) return;
  const notice = document.createElement("pre");
  notice.role = "alert";
  notice.textContent = `The build failed, so this page does not show your last change.\n\n${fault}`;
  notice.style.cssText = `position: fixed; inset: auto 0 0; z-index: 99; max-height: 50vh; margin: 0; padding: 16px;
    overflow: auto; background: #7f1d1d; color: white; font: 14px/1.4 monospace; white-space: pre-wrap`;
  document.body.append(notice);
})();
