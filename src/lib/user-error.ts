/** A problem that its reader can mend. The message names the cause and the remedy, and is shown with no stack. */
export class UserError extends Error {
  /** 1 for a failed check, 2 for misuse. */
  readonly exitCode: 1 | 2;

  constructor(message: string, exitCode: 1 | 2 = 2) {
    super(message);
    this.exitCode = exitCode;
  }
}
