// The panel that asks what a mention refers to, or who says a quotation.

import { createWordChoice, findSubject, formatPhrases, searchChoices, shortenText, suggestChoices } from "./choices.js";
import { createButton, getElement } from "./elements.js";
import { findClickedWord, findElementAt } from "./offsets.js";

/** @import { Analysis, Choice, Subject } from "./types.js" */

const CHOICES_PER_BATCH = 6;
const CLEARANCE_PX = 24;

/** @param {Subject} subject */
function formatQuestion({ text, link, quote, entity }) {
  const formatPercent = (/** @type {number} */ confidence) => `(${Math.round(100 * confidence)}%)`;
  if (quote) return `${shortenText(text)} is said by ${quote.name ? `${quote.name} ${formatPercent(quote.confidence)}` : "no one known"}.`;
  if (link) return `“${text}” → ${formatPhrases(link.antecedents) || "no phrase"} ${formatPercent(link.confidence)}.`;
  return `“${shortenText(text)}” ${entity ? `→ ${shortenText(entity.name)}` : "is in no listed entity"}.`;
}

export class CorrectionPanel {
  #page;
  #getAnalysis;
  #onAnswer;
  /** @type {Subject | undefined} */
  #subject;

  /**
   * @param {HTMLElement} page @param {() => Analysis} getAnalysis What is drawn.
   * @param {(subject: Subject, choice: Choice) => void} onAnswer
   */
  constructor(page, getAnalysis, onAnswer) {
    this.#page = page;
    this.#getAnalysis = getAnalysis;
    this.#onAnswer = onAnswer;
    // Capturing comes before page.js, which would pick the entity.
    page.addEventListener("click", (event) => this.#handleClick(event), { capture: true });
    page.addEventListener("keydown", (event) => this.#handleKey(event), { capture: true });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#cancel());
    getElement("search").addEventListener("input", () => this.#showChoices());
    getElement("no-answer").addEventListener("click", () => this.#submitAnswer({ label: "", offsets: [] }));
    getElement("close").addEventListener("click", () => this.#cancel());
  }

  close() {
    this.#page.querySelector(".correcting")?.classList.remove("correcting");
    this.#subject = undefined;
    getElement("correction").hidden = true;
  }

  /** @param {Subject} subject */
  focusSubject(subject) {
    const element = findElementAt(this.#page, subject.start);
    if (element && !element.hasAttribute("tabindex")) element.tabIndex = -1;
    element?.focus({ preventScroll: true });
  }

  /** The subject that a pronoun's, a speaker's or a mention's element stands for. @param {HTMLElement} element */
  #findSubjectOf(element) {
    const analysis = this.#getAnalysis();
    const start = Number(element.dataset.start);
    const quote = element.matches("cite") && analysis.quotes.find((candidate) => candidate.start === start);
    if (quote) return { start, text: quote.text, offset: start, quote };
    const entity = analysis.entities.find(({ id }) => id === Number(element.dataset.e));
    const mention = element.matches("span") ? entity?.mentions.find((candidate) => candidate.start === start) : undefined;
    return findSubject(analysis, { start: mention?.headStart ?? start, text: element.textContent ?? "" });
  }

  /** @param {MouseEvent} event */
  #handleClick(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (!target.closest(".prose")) return;
    event.preventDefault();
    if (target.matches("b, cite")) return this.#open(this.#findSubjectOf(target), target.getBoundingClientRect());
    // A drag that selects text also ends in a click.
    const word = getSelection()?.toString() ? undefined : findClickedWord(event);
    if (!word) return;
    if (this.#subject) this.#proposeChoice(createWordChoice(this.#getAnalysis(), word));
    else this.#open(findSubject(this.#getAnalysis(), word), new DOMRect(event.clientX, event.clientY));
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (!["Enter", " "].includes(event.key) || !target.matches("p [data-start]")) return;
    event.preventDefault();
    this.#open(this.#findSubjectOf(target), target.getBoundingClientRect());
  }

  /** @param {Subject} subject @param {DOMRect} box Where it is on the screen. */
  #open(subject, box) {
    this.close();
    this.#subject = subject;
    findElementAt(this.#page, subject.start)?.classList.add("correcting");
    getElement("question").textContent = `${formatQuestion(subject)} To correct it, choose, search, or click a word.`;
    getElement("no-answer").textContent = subject.quote ? "Unknown" : subject.link ? "No phrase" : "New entity";
    getElement("search").value = "";
    this.#showChoices();
    getElement("correction").hidden = false;
    (getElement("answers").querySelector("button") ?? getElement("no-answer")).focus({ preventScroll: true });
    scrollBy(0, Math.max(0, box.bottom + CLEARANCE_PX - getElement("dock").getBoundingClientRect().top));
  }

  #showChoices() {
    if (!this.#subject) return;
    const [analysis, query] = [this.#getAnalysis(), getElement("search").value.trim()];
    const choices = query ? searchChoices(analysis, this.#subject, query) : suggestChoices(analysis, this.#subject).values();
    getElement("answers").replaceChildren();
    this.#appendChoices(choices, choices.next().value);
    if (query && !getElement("answers").firstChild) getElement("answers").append("No word or entity matches.");
  }

  /** Returns the first new button. @param {Iterator<Choice>} rest @param {Choice | undefined} first */
  #appendChoices(rest, first) {
    const buttons = [];
    let next = first;
    for (; next && buttons.length < CHOICES_PER_BATCH; next = rest.next().value) {
      const choice = next;
      buttons.push(createButton(choice.label, () => this.#submitAnswer(choice)));
    }
    const moreButton = createButton("More…", () => {
      this.#appendChoices(rest, next).focus();
      moreButton.remove();
    });
    getElement("answers").append(...buttons, ...(next ? [moreButton] : []));
    return buttons[0];
  }

  /** A click in the text may be accidental, so it needs a confirmation. @param {Choice} choice */
  #proposeChoice(choice) {
    const confirm = createButton(`Save “${choice.label}”`, () => this.#submitAnswer(choice));
    confirm.id = "confirm";
    document.getElementById("confirm")?.remove();
    getElement("answers").prepend(confirm);
    confirm.focus();
  }

  /** @param {Choice} choice */
  #submitAnswer(choice) {
    const subject = this.#subject;
    this.#cancel();
    if (subject) this.#onAnswer(subject, choice);
  }

  #cancel() {
    if (this.#subject) this.focusSubject(this.#subject);
    this.close();
  }
}
