// Changes a control's text under someone who may be typing in it.

import { carryCaret, carryTyping } from "../text/caret.js";

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} control
 * @param {string} text
 */
export function showText(control, text) {
  const { value, selectionStart, selectionEnd, selectionDirection, scrollTop } = control;
  if (control !== document.activeElement || selectionStart === null || selectionEnd === null) {
    control.value = text;
    return;
  }
  if (text === value) return;
  if (selectionStart === selectionEnd) {
    const carried = carryTyping(value, text, selectionStart);
    control.value = carried.text;
    control.setSelectionRange(carried.at, carried.at);
  } else {
    const [start, end] = [selectionStart, selectionEnd].map((at) => carryCaret(value, text, at));
    control.value = text;
    control.setSelectionRange(start, end, selectionDirection ?? undefined);
  }
  control.scrollTop = scrollTop;
}
