// The settings that the user has chosen, as text, and the controls that show them.
// A control for a setting that was left alone shows what Python rendered for it.

import { markFault } from "./faulty-field.js";

const CONTROLS = "main input[name], main select[name]";

export class Settings {
  values;
  // The slider's place, until Python has said which value that is.
  slider = null;
  // The settings of the stage while presenting. Only Python gets them: they are not saved or undone.
  stage = {};
  // What Python needs to carry choices over to another table: `Previous` in carry_over.py.
  #table;
  #config;
  // The input before a control cleared settings, until Python has said which of them come back.
  #before = null;
  // Names set since the last request. An answer to that request must not overwrite them.
  #fresh = new Set();
  #typingIn = null;
  // Names set since Python last saw a table. They were not chosen for the one before.
  #chosen = new Set();
  // These count resets and replaced tables, so that an answer can be told to be out of date.
  #resets = 0;
  #replacements = 0;
  #sent;

  constructor(config) {
    this.#config = config;
    this.reset(config.settings, { columns: config.columns });
  }

  /** With no `table`, the values are taken to suit whichever table comes with them. */
  reset(values, { chosen = [], ...table } = {}) {
    this.values = { ...values };
    this.slider = this.#typingIn = this.#before = null;
    this.#table = { columns: null, replaced: false, dropped: null, ...table };
    this.#chosen = new Set(chosen);
    this.#resets++;
  }

  /** What `reset` takes to go on from here. */
  get table() {
    return { ...this.#table, chosen: [...this.#chosen] };
  }

  /** The text field that the user is typing in, if any. */
  get typingIn() {
    return this.#typingIn === document.activeElement ? this.#typingIn : null;
  }

  set(changes) {
    this.#typingIn = null;
    for (const [name, value] of Object.entries(changes)) {
      if (value.length === 0) delete this.values[name];
      else this.values[name] = value === true ? "true" : value;
      this.#fresh.add(name);
      this.#chosen.add(name);
      if (name === this.#config.sliderSetting) this.slider = null;
    }
  }

  /** Takes the value of a control that the user has changed. */
  read(control) {
    if (control.type === "range") {
      this.slider = [control.valueAsNumber, Number(control.max)];
      this.#chosen.add(this.#config.sliderSetting);
      this.#typingIn = null;
      return;
    }
    const cleared = (control.dataset.clears?.split(" ") ?? []).map((name) => [name, ""]);
    if (cleared.length) {
      this.#before = { settings: { ...this.values }, slider: this.slider, ...this.#before };
    }
    this.set({ ...Object.fromEntries(cleared), [control.name]: this.#valueOf(control) });
    if (control.type === "text") {
      // Kept even when blank, so that an emptied field is not taken for an untouched one.
      this.values[control.name] = control.value;
      this.#typingIn = control;
    }
  }

  /** For each control that was changed before this script ran, a function that changes it again. */
  takeEarlyChanges() {
    const changed = (control) => {
      if (control.tagName === "SELECT") return control.value !== renderedChoice(control);
      if (control.type === "radio") return control.checked && !control.defaultChecked;
      if (control.type === "checkbox") return control.checked !== control.defaultChecked;
      return control.value !== control.defaultValue;
    };
    const controls = [...document.querySelectorAll(`${CONTROLS}, #slider`)];
    return controls.filter(changed).map((control) => {
      const { value, checked } = control;
      return () => Object.assign(control, { value, checked });
    });
  }

  /** Another table has come. Python will say which choices still hold for it. */
  tableReplaced({ byFile }) {
    const { settings: initial, sliderSetting: name } = this.#config;
    // The example's threshold or K was not chosen for a file, so it is dropped.
    if (byFile && this.values[name] === initial[name]) delete this.values[name];
    this.#table.replaced = true;
    this.#chosen.clear();
    this.#replacements++;
  }

  beginRequest() {
    this.#fresh.clear();
    this.#sent = { resets: this.#resets, replacements: this.#replacements };
    const request = {
      settings: { ...this.values, ...this.stage },
      slider: this.slider,
      typing: this.#typingIn?.name,
      before: this.#before,
    };
    const { columns, settings: initial } = this.#config;
    if (columns === undefined) return request; // A demonstration has no table.
    // The user did not choose the example's settings, so Python must not drop or report them.
    const unchanged = Object.keys(initial).filter((name) => this.values[name] === initial[name]);
    return { ...request, previous: { ...this.#table, chosen: [...this.#chosen, ...unchanged] } };
  }

  /**
   * Takes the values that Python decided for the slider's place in `request` and for its table.
   * Gives Python's note on what was carried over, if that table is still the page's.
   */
  endRequest(request, { settings: decided, table }) {
    if (this.#sent.resets !== this.#resets) return;
    const isSameTable = this.#sent.replacements === this.#replacements;
    for (const [name, value] of Object.entries(decided)) {
      // A table that has been replaced already must not cost the next one its choices.
      if (this.#fresh.has(name) || !(isSameTable || request.slider && value)) continue;
      if (value === "") delete this.values[name];
      else this.values[name] = value;
    }
    if (this.slider === request.slider) this.slider = null;
    if (this.#before === request.before) this.#before = null;
    if (!table || !isSameTable) return;
    this.#table = { columns: table.columns, replaced: false, dropped: table.dropped };
    this.#chosen = new Set(this.#fresh);
    return table.note;
  }

  show(atFault = null, reason = "") {
    const controls = [...document.querySelectorAll(CONTROLS)];
    for (const control of controls) {
      if (control !== this.typingIn) showValue(control, this.values[control.name]);
    }
    // A checkbox, such as the one that leaves out bad rows, is a remedy and never a mistake.
    markFault(controls.filter(({ name, type }) => name === atFault && type !== "checkbox"), reason);
    const slider = document.getElementById("slider");
    if (slider && !this.slider) slider.value = slider.defaultValue;
  }

  #valueOf(control) {
    const chosen = asList(this.values[control.name]);
    if (control.tagName === "SELECT" && control.value && chosen.length > 1) {
      // A menu shows the first of several. Choosing one of the others swaps the two.
      const others = chosen.slice(1).map((value) => value === control.value ? chosen[0] : value);
      return [control.value, ...others];
    }
    if (control.type !== "checkbox") return control.value;
    if (!("member" in control.dataset)) return control.checked ? control.value : "";
    // `data-member` may hold a first value that was only guessed, and must now be kept.
    const implied = control.dataset.defaults?.split(" ") ?? asList(control.dataset.member || null);
    const members = chosen.length ? chosen : implied;
    const others = members.filter((value) => value !== control.value);
    return control.checked ? [...others, control.value] : others;
  }
}

function showValue(control, value) {
  const chosen = asList(value);
  if (control.type === "checkbox") {
    const members = chosen.length ? chosen : control.dataset.defaults?.split(" ") ?? [];
    control.checked = members.includes(control.value);
  } else if (control.type === "radio") {
    control.checked = value === undefined ? control.defaultChecked : value === control.value;
  } else {
    const rendered = control.tagName === "SELECT" ? renderedChoice(control) : control.defaultValue;
    const shown = chosen[0] ?? rendered;
    if (control.value !== shown) control.value = shown;
  }
}

function renderedChoice(select) {
  return (select.querySelector("[selected]") ?? select.options[0]).value;
}

/** A setting's value, which may be absent, one text or several, as a list. */
export function asList(value) {
  return [value ?? []].flat();
}
