// The settings that the user has chosen, as text, and the controls that show them.
// A control for a setting that was left alone shows what Python rendered for it.

const CONTROLS = "main input[name], main select[name]";

export class Settings {
  values;
  // The slider's place, until Python has said which value that is.
  slider = null;
  #config;
  // The input before a control cleared settings, until Python has said which of them come back.
  #before = null;
  // Names set since the last request. An answer to that request must not overwrite them.
  #fresh = new Set();
  #typingIn = null;

  constructor(config) {
    this.#config = config;
    this.reset();
  }

  reset(values = {}) {
    this.values = { ...this.#config.settings, ...values };
    this.slider = this.#typingIn = this.#before = null;
    this.#fresh = new Set([this.#config.sliderSetting]);
  }

  set(changes) {
    this.#typingIn = null;
    for (const [name, value] of Object.entries(changes)) {
      if (value === "") delete this.values[name];
      else this.values[name] = value;
      this.#fresh.add(name);
      if (name === this.#config.sliderSetting) this.slider = null;
    }
  }

  /** Takes the value of a control that the user has changed. */
  read(control) {
    if (control.type === "range") {
      this.slider = [control.valueAsNumber, Number(control.max)];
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

  /** Takes what was typed or dragged before this script ran. */
  readEarlyChanges() {
    const changed = (control) => {
      if (control.tagName === "SELECT") return control.value !== renderedChoice(control);
      if (control.type === "radio") return control.checked && !control.defaultChecked;
      if (control.type === "checkbox") return control.checked !== control.defaultChecked;
      return control.value !== control.defaultValue;
    };
    const controls = [...document.querySelectorAll(`${CONTROLS}, #slider`)];
    for (const control of controls.filter(changed)) this.read(control);
  }

  /** Drops what named a part of the previous table, unless it has only just been chosen. */
  forgetTable({ sliderToo }) {
    const { ofData, sliderSetting } = this.#config;
    for (const name of ofData) delete this.values[name];
    if (sliderToo && !this.#fresh.has(sliderSetting)) delete this.values[sliderSetting];
  }

  beginRequest() {
    this.#fresh.clear();
    return { settings: this.values, slider: this.slider, before: this.#before };
  }

  /** `decided` holds the value that Python gave the slider's place in `request`. */
  endRequest(request, decided) {
    for (const [name, value] of Object.entries(decided)) {
      if (!this.#fresh.has(name)) this.values[name] = value;
    }
    if (this.slider === request.slider) this.slider = null;
    if (this.#before === request.before) this.#before = null;
  }

  show(atFault = null) {
    for (const control of document.querySelectorAll(CONTROLS)) {
      const typing = control === this.#typingIn && control === document.activeElement;
      if (!typing) showValue(control, this.values[control.name]);
      const invalid = control.name === atFault ? "true" : null;
      if (control.ariaInvalid !== invalid) control.ariaInvalid = invalid;
    }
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
    const members = chosen.length ? chosen : asList(control.dataset.member || null);
    const others = members.filter((value) => value !== control.value);
    return control.checked ? [...others, control.value] : others;
  }
}

function showValue(control, value) {
  const chosen = asList(value);
  if (control.type === "checkbox") {
    control.checked = chosen.includes(control.value);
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

function asList(value) {
  return [value ?? []].flat();
}
