import type { Mismatch } from '../../domain/request/refusal.js';
import { mismatchText } from '../../wording/refusals/mismatch.js';
import { plainText, spansOf } from '../../wording/text/spans.js';
import { Voice } from '../../wording/text/voice.js';

/** An error stops runs, or lets one differ from its card. A warning stops only some requests. */
export type Severity = 'error' | 'warning';

export interface AwxFinding {
  readonly severity: Severity;
  /** Such as `deploy-app in dev, staging (template "Deploy")`. */
  readonly subject: string;
  /** The cause, then the setting that mends it. */
  readonly message: string;
}

export type ReportFinding = (severity: Severity, problem: Mismatch | string) => void;

const VOICE = new Voice({ language: 'en', timezone: 'UTC' });

interface CollectedFinding extends Omit<AwxFinding, 'subject'> {
  readonly environments: Set<string>;
  readonly title: (environments: string) => string;
}

/** Says a thing once, with all the environments in which it holds. */
export class FindingCollector {
  readonly #found = new Map<string, CollectedFinding>();

  reporterFor(environment: string, title: (environments: string) => string): ReportFinding {
    return (severity, problem) => {
      const message =
        typeof problem === 'string' ? problem : plainText({ spans: spansOf(mismatchText(problem, VOICE)) });
      const key = JSON.stringify([severity, title(''), message]);
      const finding = this.#found.get(key) ?? { severity, message, title, environments: new Set() };
      finding.environments.add(environment);
      this.#found.set(key, finding);
    };
  }

  all(): AwxFinding[] {
    return [...this.#found.values()].map(({ environments, title, ...rest }) => ({
      ...rest,
      subject: title([...environments].join(', ')),
    }));
  }
}
