// A button's data in a reviewer's words.
import { decodePress, type Press } from '../domain/chat/press.js';

const BUTTONS: Readonly<Record<Press['action'], string>> = {
  confirm: '“Confirm”',
  decline: '“Cancel”',
  approve: '“Approve”',
  refuse: '“Refuse”',
  cancel: '“Cancel the run”',
  again: 'the button to run it again',
  real: '“Run it for real”',
  rest: '“Finish the rest”',
  retry: 'the button to retry the failed hosts',
  option: 'an answer to a question',
  without: 'the button to leave some hosts out',
  source: 'the button to run it in the earlier environment',
};

/** Undefined for what is no button's data. */
export function nameButton(data: string | null): string | undefined {
  const press = decodePress(data ?? '');
  return press && BUTTONS[press.action];
}

/** A message as it was typed, or else what was pressed. */
export function describeMessage(text: string | null): string | null {
  const button = nameButton(text);
  return button === undefined ? text : `Pressed ${button}`;
}
