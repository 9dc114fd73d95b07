// One set of problems on a page: has its answers marked, and keeps them for the life of the tab.

import * as session from "../session.js";
import { ask, words } from "./python.js";

const RECORD = "practice";
const FORMAT = 1;

// By each problem's name, which is the same in both languages: the `text` in its field, and what
// was last `sent` for marking. That is null if the working was asked for.
function savedAnswers() {
  const record = session.read(RECORD);
  return record?.format === FORMAT ? record.answers : {};
}

function save(name, answer) {
  session.write(RECORD, { format: FORMAT, answers: { ...savedAnswers(), [name]: answer } });
}

export class ProblemSet {
  #section;
  // For each form, what is being marked or was last marked.
  #sent = new WeakMap();

  constructor(section) {
    this.#section = section;
    section.addEventListener("submit", (event) => this.#submit(event));
    section.addEventListener("input", ({ target }) => this.#edit(target.form));
  }

  /** Puts back what was typed, and has what was sent marked again. */
  restore() {
    const saved = savedAnswers();
    for (const form of this.#forms) {
      const { text = "", sent } = saved[form.dataset.problem] ?? {};
      form.elements.answer.value ||= text;
      if (sent !== undefined) this.#sent.set(form, sent);
    }
    this.#showTally();
    this.#mark(this.#forms.filter((form) => this.#sent.has(form)));
  }

  clear() {
    for (const form of this.#forms) {
      form.reset();
      this.#sent.delete(form);
      this.#show(form, { solution: "" });
      save(form.dataset.problem, undefined);
    }
  }

  get #forms() {
    return [...this.#section.querySelectorAll("form.problem")];
  }

  async #submit(event) {
    event.preventDefault();
    const { target: form, submitter } = event;
    const field = form.elements.answer;
    if (submitter?.name === "undefined") field.value = submitter.value;
    const sent = submitter?.name === "reveal" ? null : field.value;
    this.#sent.set(form, sent);
    save(form.dataset.problem, { text: field.value, sent });
    // On a phone the field may be the last thing in view.
    await this.#mark([form]);
    if (form.contains(document.activeElement)) {
      form.querySelector(".verdict").scrollIntoView({ block: "nearest" });
    }
  }

  // A verdict is about the text that was sent. The working stays, to correct the answer from.
  #edit(form) {
    this.#sent.delete(form);
    this.#show(form, {});
    save(form.dataset.problem, { text: form.elements.answer.value });
  }

  async #mark(forms) {
    if (!forms.length) return;
    const answers = {};
    for (const form of forms) {
      answers[form.dataset.problem] = this.#sent.get(form);
      this.#show(form, { verdict: "pending", said: words.texts["practice.checking"] });
    }
    const marks = await ask({ address: this.#section.dataset.address, answers });
    for (const form of forms) {
      const name = form.dataset.problem;
      if (this.#sent.get(form) === answers[name]) this.#show(form, marks?.[name] ?? {});
    }
  }

  #show(form, { verdict = "", said = "", solution }) {
    form.dataset.verdict = verdict;
    form.querySelector(".verdict").innerHTML = said;
    if (solution !== undefined) form.querySelector(".solution").innerHTML = solution;
    this.#showTally();
  }

  #showTally() {
    const right = this.#forms.filter(({ dataset }) => dataset.verdict === "right");
    this.#section.querySelector(".tally").textContent = words.texts["practice.tally"]
      .replace("{right}", right.length).replace("{count}", this.#forms.length);
  }
}
