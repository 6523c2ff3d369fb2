import { checkAgainstAwx } from '../../authoring/check/awx.js';
import { AwxError } from '../../awx/awx.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { printable } from '../../wording/text/spans.js';
import { counted } from '../output.js';
import type { Settings } from '../settings.js';
import { awxFailure, awxFrom } from '../wiring/awx.js';

/** Prints what AWX would not run as the rulebook says. True if there is nothing worse than a warning. */
export async function reportAwxCheck(settings: Settings, rulebook: Rulebook): Promise<boolean> {
  const awx = await awxFrom(settings);
  try {
    const { username } = await awx.me();
    const findings = await checkAgainstAwx(rulebook, awx);
    for (const { severity, subject, message } of findings) {
      console.error(printable(`${severity === 'error' ? 'Error' : 'Warning'}: ${subject}: ${message}`));
    }
    const errors = findings.filter(({ severity }) => severity === 'error').length;
    if (errors > 0) console.error(`AWX and the rulebook disagree in ${counted(errors, 'place')}.`);
    else console.log(printable(`AWX agrees with the rulebook, as seen by its account ${username}.`));
    return errors === 0;
  } catch (error) {
    if (!(error instanceof AwxError)) throw error;
    console.error(awxFailure(error).message);
    return false;
  }
}
