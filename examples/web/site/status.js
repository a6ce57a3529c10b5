// The status line, with its progress bar and the buttons that go with a state.

import { getElement } from "./elements.js";

/** @param {string} message @param {{ isBusy?: boolean, isError?: boolean, canRetry?: boolean }} [state] */
export function showStatus(message, { isBusy = false, isError = false, canRetry = false } = {}) {
  const status = getElement("status");
  // A screen reader speaks each change.
  if (status.textContent !== message) status.textContent = message;
  status.classList.toggle("error", isError);
  getElement("progress").hidden = !isBusy;
  getElement("retry").hidden = !canRetry;
  getElement("cancel").hidden = !(isBusy || canRetry) || getElement("model").value === "small";
}

/** @param {string} activity @param {number} [fraction] Undefined if it is unknown. */
export function showProgress(activity, fraction) {
  showStatus(`${activity}…`, { isBusy: true });
  if (fraction === undefined) getElement("progress").removeAttribute("value");
  else getElement("progress").setAttribute("value", String(fraction));
}

/** @param {number} count @param {string} noun Its plural takes an "s". */
export const formatCount = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
