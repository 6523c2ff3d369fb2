const ACTIONS = [
  'confirm',
  'decline',
  'approve',
  'refuse',
  'cancel',
  'again',
  'real',
  'rest',
  'retry', // the failed hosts alone, under an outcome that release 0.1.0 sent
  'option',
  'without',
  'source', // the run that a promotion lacks
] as const;

/** What a button asks for. Anyone can send any data, so every press is authorized afresh. */
export interface Press {
  readonly action: (typeof ACTIONS)[number];
  /** A run's id; for `option` a question's, and for `without` and `source` a refused request's. */
  readonly id: string;
  /** Which option. */
  readonly index?: number;
}

export function encodePress({ action, id, index }: Press): string {
  return index === undefined ? `${action}:${id}` : `${action}:${id}:${index}`;
}

export function decodePress(data: string): Press | undefined {
  const [, name, id, index] = /^([a-z]+):([0-9a-f]{16})(?::(\d))?$/.exec(data) ?? [];
  const action = ACTIONS.find((known) => known === name);
  if (!action || !id) return undefined;
  return index === undefined ? { action, id } : { action, id, index: Number(index) };
}
