import { z } from 'zod';
import { ALERT_TOPICS } from '../../domain/chat/alert.js';
import { LIMITS } from '../../domain/limits.js';
import { RIGHTS } from '../../domain/request/refusal.js';
import { isTimezone } from '../calendar.js';
import * as scalar from './scalars.js';
import { strictMap } from './shape.js';

const { anyText, flag, group, label, names, phrases, text, word } = scalar;

/** Telegram puts these in `from` for anonymous admins and channels, so each stands for many people. */
const STAND_IN_IDS = [1087968824, 136817688, 777000];

const timezone = text.refine(isTimezone, 'must be an IANA time zone, such as Europe/Berlin or UTC');
const fixedVars = z.record(z.string(), z.unknown()).nullish();

export const freezeSchema = strictMap({
  from: text.describe('The start: 2027-03-01T00:00Z once, "fri 18:00" weekly, or "22:00" daily.'),
  until: text.describe('The end, in the same form as the start. This moment is already free.'),
  timezone: timezone.optional().describe("The zone of times that have no offset. The rulebook's by default."),
  reason: scalar.proseText.optional().describe('Shown to whoever is refused.'),
});

const guards = {
  rate_limit: scalar.rateLimit
    .optional()
    .describe('Launches for each person in a sliding window: 3/hour, 5/10m or none. 3/hour by default in production.'),
  max_hosts: scalar
    .wholeNumber(1, 1_000_000, 'must be a whole number, 1 or more')
    .optional()
    .describe(`The most hosts in one run. No run takes more than ${LIMITS.hostsInRun}.`),
  approvals: scalar
    .wholeNumber(0, 10, 'must be a whole number from 0 to 10')
    .optional()
    .describe('How many further people must agree after the yes.'),
  approvers: names
    .optional()
    .describe("The roles that may approve, given the right approve. The environment's roles by default."),
  promote_from: text
    .optional()
    .describe(
      'The environment in which the same playbook and chosen variables must have passed on every host, or none.',
    ),
  promote_within: scalar.duration
    .optional()
    .describe('How old the promoting runs may be: 30d, 12h or 90m. 30d by default.'),
  freezes: z.array(freezeSchema).nullish().describe('Times at which nothing may launch.'),
  require_ticket: text.optional().describe('The pattern of the ticket that a request must name, or none.'),
};

export const environmentSchema = strictMap({
  inventory: text.describe("The AWX inventory's name."),
  production: flag.optional().describe('True unless set to false.'),
  isolated: flag
    .optional()
    .describe("Its hosts are other machines, even where name and address equal another inventory's."),
  group: group.optional().describe("This environment's group, in an inventory that it shares with others."),
  phrases: phrases.describe('Other words for it, in Russian and English.'),
  roles: names.describe('Who may run playbooks here.'),
  ...guards,
});

export const targetSchema = strictMap({
  group: z.union([group, z.record(z.string(), group)]).describe('The AWX group, or one for each environment.'),
  phrases: phrases.describe('Other words for it, in Russian and English.'),
});

export const variableSchema = strictMap({
  type: z.enum(['str', 'int', 'float', 'bool', 'list']).optional().describe('str by default.'),
  description: scalar.localizedProse.optional().describe('What it means: a text, or { en, ru }.'),
  unit: z
    .enum(['seconds', 'minutes', 'hours', 'days', 'MB', 'GB'])
    .optional()
    .describe('What a number counts. An amount in another unit is converted.'),
  required: flag.optional().describe('Whether the bot asks for it when it is not given.'),
  default: z
    .union([anyText, z.array(anyText)])
    .nullish()
    .describe('Sent when it is not given.'),
  choices: z
    .union([names, z.record(text, phrases)])
    .optional()
    .describe('The allowed values: a list, or a map from each to its phrases.'),
  pattern: anyText
    .max(1000, 'may be at most 1,000 characters long')
    .optional()
    .describe('An RE2 expression that the whole value, or each item of a list, must match.'),
  min: scalar.decimal.optional().describe('The least number, length of a str, or count of a list.'),
  max: scalar.decimal.optional().describe('The greatest number, length of a str, or count of a list.'),
  phrases: phrases.describe('Other words for its name.'),
});

export const overrideSchema = strictMap({
  roles: names.optional().describe("Replaces the playbook's roles here."),
  fixed_vars: fixedVars.describe("Merged over the playbook's."),
  ...guards,
});

export const playbookSchema = strictMap({
  description: scalar.localizedProse.optional().describe('What it does: a text, or { en, ru }.'),
  template: z
    .union([text, z.record(z.string(), text)])
    .describe("The AWX job template's name, or one for each environment."),
  phrases: phrases.describe('How people ask for it, in Russian and English.'),
  environments: names.describe('Where it may run.'),
  targets: names.optional().describe('The targets that it may run on. A single one is implied.'),
  roles: names.describe("Who may run it. They also need one of the environment's roles."),
  vars: z.record(z.string(), variableSchema).nullish().describe('The variables that a requester may set.'),
  hosts_var: text.optional().describe('The variable that takes the hosts, in place of the limit.'),
  read_only: flag.optional().describe('Locks no hosts, and skips freezes, approvals and promotion.'),
  show_output: flag.optional().describe('The outcome carries the output on success too.'),
  fixed_vars: fixedVars.describe('Variables that are always sent, and that no requester can set.'),
  launch: strictMap({
    job_tags: text.optional().describe('Tags to run, separated by commas.'),
    skip_tags: text.optional().describe('Tags to skip, separated by commas.'),
    scm_branch: text.optional().describe('The branch, tag or commit to run.'),
  })
    .optional()
    .describe('Launch options that are always sent.'),
  also_limit: z.array(scalar.host).optional().describe('Hosts added to the limit, for plays on others: [localhost].'),
  skips_plays: flag.optional().describe('It is expected that the limit leaves some plays with no hosts.'),
  overrides: z
    .record(z.string(), overrideSchema)
    .nullish()
    .describe('Roles, fixed variables and guards for this playbook in one environment.'),
});

export const roleSchema = strictMap({
  can: z.array(z.enum(RIGHTS)).nullish().describe('Rights beyond running playbooks.'),
}).nullable();

export const personSchema = strictMap({
  telegram: scalar
    .wholeNumber(
      1,
      Number.MAX_SAFE_INTEGER,
      "must be a person's numeric id, above zero, not a username. /whoami tells it",
    )
    .refine((id) => !STAND_IN_IDS.includes(id), "is Telegram's stand-in for anonymous senders. Use the person's own id")
    .optional()
    .describe('Their numeric Telegram id. Without it they work in the demo only.'),
  roles: names.describe('Their roles.'),
  awx: text.optional().describe('Their AWX user name.'),
  until: text.optional().describe('The date at whose start their rights end: 2027-06-30.'),
});

export const chatSchema = strictMap({
  telegram: scalar
    .wholeNumber(Number.MIN_SAFE_INTEGER, -1, "must be a group's numeric id, below zero. /whoami in the group tells it")
    .describe("The group's numeric Telegram id, which is negative."),
});

export const recipientSchema = z.union([
  z.string().regex(/^everyone$/, 'takes everyone, { person: NAME }, { role: NAME } or { chat: NAME }'),
  strictMap({ person: text.optional(), role: text.optional(), chat: text.optional() }),
]);

export const settingsSchema = strictMap({
  timezone: timezone.optional().describe('The IANA zone for showing and reading times. UTC by default.'),
  language: z.enum(['en', 'ru']).optional().describe('For alerts, and people who have not written yet. en by default.'),
  awx_roles: flag.optional().describe('Whether a person must also hold Execute on the template in AWX.'),
  notify: strictMap(Object.fromEntries(ALERT_TOPICS.map((topic) => [topic, z.array(recipientSchema).optional()])))
    .nullish()
    .describe('Who is alerted, by topic: everyone, { person: NAME }, { role: NAME } or { chat: NAME }.'),
});

/** Each section is a map from names to entries, and may be spread over the files. */
export const SECTIONS = {
  targets: { name: word, entry: targetSchema, about: 'Named groups of hosts.' },
  playbooks: { name: word, entry: playbookSchema, about: 'The whitelist: nothing else can be run.' },
  environments: { name: word, entry: environmentSchema, about: 'Where playbooks run, and the guards there.' },
  roles: { name: label, entry: roleSchema, about: 'The roles that people, playbooks and environments name.' },
  people: { name: label, entry: personSchema, about: 'Who may use the bot.' },
  chats: { name: label, entry: chatSchema, about: 'The Telegram groups in which the bot answers.' },
} as const;

export type Section = keyof typeof SECTIONS;
