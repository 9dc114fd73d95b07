// What the teacher has chosen and revealed. It is kept for as long as the tab lives, apart from the
// input. views/page/stage.py declares the settings that it becomes.

import { config, exchange, inputChanges, settings } from "../page.js";
import * as session from "../session.js";

const RECORD = `${config.calculator} stage`;
// With `cards` null, and a side empty, Python chooses.
const AT_FIRST = {
  cards: null,
  left: "",
  right: "",
  startsWithoutCounts: false,
  countsHidden: false,
  revealed: [],
  row: 0,
};

export const choices = { ...AT_FIRST, ...session.read(RECORD) };

/** Keeps the changes, and has Python draw the stage. */
export function choose(changes = {}) {
  session.write(RECORD, Object.assign(choices, changes));
  settings.stage = {
    stage: "true",
    // An empty list would leave the choice to Python.
    stage_cards: choices.cards ? [...choices.cards, "none"] : [],
    stage_left: choices.left,
    stage_right: choices.right,
    stage_counts_hidden: String(choices.countsHidden),
    stage_revealed: choices.revealed,
    stage_row: String(choices.row),
  };
  exchange.inputChanged();
}

export function allHidden() {
  return { revealed: [], row: 0, countsHidden: choices.startsWithoutCounts };
}

/** Has Python draw the calculator again. The next time, the stage starts with everything hidden. */
export function putAway() {
  session.write(RECORD, Object.assign(choices, allHidden()));
  settings.stage = {};
  exchange.inputChanged();
}

inputChanges.addEventListener("clear", () => Object.assign(choices, AT_FIRST));
