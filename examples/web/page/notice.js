// The message at the top of the page.
import { formatError, isTransient } from "./api.js";
import { byId, find } from "./dom.js";

export function hideNotice() {
  byId("notice").hidden = true;
}

/** @param {string} text @param {{label: string, run: () => void}} [action] */
export function showNotice(text, action) {
  const button = byId("notice-action");
  button.hidden = !action;
  button.textContent = action?.label ?? "";
  button.onclick = () => {
    hideNotice();
    action?.run();
  };
  byId("dismiss-notice").onclick = hideNotice;
  byId("notice").hidden = false;
  find("#notice span", HTMLElement).textContent = text;
}

/**
 * If `task` fails, shows the error, and offers a retry unless the server has rejected it.
 * @param {string} failure A sentence that says what did not happen.
 * @param {() => Promise<unknown>} task
 */
export async function runWithRetry(failure, task) {
  try {
    await task();
  } catch (error) {
    const retry = { label: "Retry", run: () => runWithRetry(failure, task) };
    showNotice(`${failure} ${formatError(error)}`, isTransient(error) ? retry : undefined);
  }
}
