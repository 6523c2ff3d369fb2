// The one format of policies/tests.yaml and of the files that `eval` scores.
import { z } from 'zod';
import { LIMITS } from '../../domain/limits.js';
import { shortHostName } from '../../domain/run/host-name.js';
import type { HostNames } from '../../intent/grammar/message.js';
import { readInstant } from '../../rulebook/calendar.js';
import { quote, suggestName, type Problem } from '../../rulebook/problem.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { anyText, flag, label, names, text } from '../../rulebook/schema/scalars.js';
import { readShape, strictMap } from '../../rulebook/schema/shape.js';
import { readYaml } from '../../rulebook/yaml/read.js';
import type { SourceNode } from '../../rulebook/yaml/source-node.js';

const outcome = z.enum(['plan', 'ask', 'deny', 'none']);
const message = anyText
  .regex(/\S/, 'may not be empty')
  .max(LIMITS.messageLength, `may be at most ${LIMITS.messageLength} characters long`);

const readingSchema = strictMap({
  playbook: text.optional().describe("The playbook's alias."),
  environment: text.optional().describe("The environment's name."),
  targets: names.optional().describe('The targets, an implied one too, or only the hosts if any are named.'),
  except: names.optional().describe('The targets and hosts left out. With targets given, none by default.'),
  extra_vars: z
    .record(z.string(), z.union([anyText, z.array(anyText)]))
    .optional()
    .describe('All the variables. One that keeps its default may be left out.'),
  check_mode: flag.optional().describe('Whether it is a dry run.'),
  ticket: text.optional().describe('The ticket that it names.'),
});

const expectationSchema = strictMap({
  outcome: z
    .union([outcome, z.array(outcome).min(1, 'may not be empty')])
    .describe('The outcome, or all that will do.'),
  ...readingSchema.shape,
  reasons: names.optional().describe('For deny: codes that the refusal must give.'),
  missing: names.optional().describe('For ask: what it must ask for: environment, target, time or a variable.'),
  offers: z.array(readingSchema).optional().describe('For ask: readings that must be among its buttons.'),
});

const caseSchema = strictMap({
  as: label.describe('Who writes.'),
  say: message.describe('The message.'),
  expect: expectationSchema.describe('What must come of it. A key that is left out is not checked.'),
  kind: label.optional().describe('Any label, by which eval groups its scores.'),
  after: z
    .union([message, z.array(message).max(10, 'may hold at most 10 messages')])
    .optional()
    .describe('What they wrote just before, for follow-ups and typed answers.'),
  now: text.optional().describe('When they write, such as 2027-03-01T09:00Z. The present by default.'),
});

export const casesSchema = strictMap({
  hosts: z
    .record(z.string(), names)
    .nullish()
    .describe("Each environment's hosts, in place of its inventory. One that is left out has none."),
  tests: z.array(caseSchema).nullish(),
}).nullable();

export type ExpectedReading = z.output<typeof readingSchema>;
export type ExpectedResult = z.output<typeof expectationSchema>;

export interface Case {
  readonly person: string;
  readonly after: readonly string[];
  readonly say: string;
  readonly kind: string;
  readonly now?: number;
  /** What stands in for the inventories. Without it, they count as unread. */
  readonly hosts?: HostNames;
  readonly expect: ExpectedResult;
  readonly node: SourceNode;
}

/** What is wrong with the file is added to `problems`, as is whatever is later reported at a case's node. */
export function readCases(file: string, source: string, rulebook: Rulebook, problems: Problem[]): Case[] {
  const root = readYaml(file, source, problems);
  const content = root && readShape(root, casesSchema);
  if (!content) return [];
  const hosts = content.hosts ? readHosts(content.hosts, root.at('hosts'), rulebook) : undefined;
  return (content.tests ?? []).map(({ as: person, after = [], say, kind = 'other', now: time, expect }, index) => {
    const node = root.at('tests', index);
    const now = time === undefined ? undefined : readInstant(time, rulebook.settings.timezone);
    if (time !== undefined && now === undefined) {
      node.at('now').report(`${quote(time)} is not a time. Write it like 2027-03-01T09:00Z.`);
    }
    // A misspelt name is refused everything, and so would pass every test that expects a refusal.
    if (!rulebook.people.has(person) && !expect.reasons?.includes('unknown_user')) {
      const remedy = 'Mend the name, or expect reasons: [unknown_user].';
      node.at('as').report(`${quote(person)} is not among the people. ${remedy}`);
    }
    return { person, after: [after].flat(), say, kind, now, hosts, expect, node };
  });
}

function readHosts(listed: Record<string, string[]>, node: SourceNode, { environments }: Rulebook): HostNames {
  const known = [...environments.keys()];
  for (const name of Object.keys(listed)) {
    if (!environments.has(name))
      node.at(name).reportKey(`There is no environment ${quote(name)}. ${suggestName(name, known)}`);
  }
  const byEnvironment = new Map(Object.entries(listed));
  const namesIn = (environment: string): Set<string> =>
    new Set(byEnvironment.get(environment)?.flatMap((host) => [host.toLowerCase(), shortHostName(host)]));
  return new Map(known.map((name) => [name, namesIn(name)]));
}
