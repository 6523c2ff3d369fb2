// Findings about words that people use and the rulebook lacks: phrases to add, and unknown names.
import { requestOf } from '../../domain/request/intent.js';
import type { ReasonCode } from '../../domain/request/refusal.js';
import { nearestPlaybooks } from '../../policy/offers.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import {
  createFinding,
  EVIDENCE_COLUMNS,
  groupRepeated,
  type AuditFinding,
  type FindingEvidence,
  type FindingsContext,
  type FindingSubject,
  type LexiconReader,
} from './finding.js';

interface UnclearMessage extends FindingEvidence {
  readonly text: string;
  readonly playbook: string | null;
  readonly environment: string | null;
  /** The bot saw no request in it. */
  readonly unheeded?: true;
}

/** Each is read again by the lexicon, in the bot's own process. */
const MOST_MESSAGES = 300;

const ENDED = { confirmed: 'r.confirmed_at is not null', unanswered: `r.verdict = 'asked'` } as const;

/** The commonest messages that needed a question or the model, and ended in this way. */
function listUnclearMessages({ db, since }: FindingsContext, ended: keyof typeof ENDED): Promise<UnclearMessage[]> {
  return db.query<UnclearMessage>(
    `select text, playbook, environment, ${EVIDENCE_COLUMNS} from audit_requests r
     where requested_at >= $1 and text is not null and ${ENDED[ended]} and request_id in (
       select request_id from audit_events
       where at >= $1 and (kind = 'question' or (kind = 'reading' and data->>'read_by' = 'model')))
     group by 1, 2, 3 order by count desc, max(requested_at) desc limit ${MOST_MESSAGES}`,
    [since],
  );
}

/** Only a yes shows what a wording meant, so no other request counts. */
export async function findMissingPhrases(context: FindingsContext): Promise<AuditFinding[]> {
  const { rulebook, reader } = context;
  const phrases = await groupRepeated(
    await listUnclearMessages(context, 'confirmed'),
    ({ text, playbook: alias, environment }) => {
      const playbook = rulebook.playbooks.get(alias ?? '');
      const phrase = playbook && reader.missingPhrase(text, playbook, environment);
      return phrase ? [phrase] : [];
    },
  );
  return phrases.map(([subject, evidence]) => {
    const { phrase, add_to: owner, name } = subject;
    const file = owner === 'playbook' ? 'playbook-catalog.yaml' : 'policies/environments.yaml';
    return createFinding(
      { type: 'missing_phrase', ...subject },
      evidence,
      `“${phrase}” needed a question or the model ${evidence.count} times, and meant ${name}`,
      `Add “${phrase}” to the phrases of the ${owner} ${name} in ${file}.`,
    );
  });
}

type UnknownName = FindingSubject & { type: 'unknown_name' };

interface RefusedReading extends FindingEvidence {
  readonly intent: unknown;
  readonly reasons: readonly ReasonCode[];
}

const MOST_READINGS = 2000;
const LONGEST_NAME = 128;

/** Names that were refused as unknown, and words that left a request unread, which the rulebook still lacks. */
export async function findUnknownNames(context: FindingsContext): Promise<AuditFinding[]> {
  const { db, rulebook, reader, since } = context;
  const refused = await db.query<RefusedReading>(
    `select intent, reasons, ${EVIDENCE_COLUMNS} from audit_requests r
     where requested_at >= $1 and verdict = 'denied' and text is not null and intent is not null
       and reasons && '{unknown_playbook, unknown_environment, unknown_var, target_not_allowed}'
     group by 1, 2 order by count desc, max(requested_at) desc limit ${MOST_READINGS}`,
    [since],
  );
  const stopped = [...(await listUnclearMessages(context, 'unanswered')), ...(await listUnheededOrders(context))];
  const found = await groupRepeated([...refused, ...stopped], (row) =>
    'reasons' in row ? namesLacking(rulebook, row) : namesUnread(reader, row),
  );
  return found.map(([subject, evidence]) => {
    const what = subject.what === 'words' ? '' : `the ${subject.what} `;
    const summary = `${evidence.count} requests named ${what}“${subject.name}”, which the rulebook lacks`;
    const near = subject.what === 'playbook' ? playbooksNear(rulebook, subject.name, evidence.names) : [];
    const nearest = near.length > 0 ? ` The nearest names: ${near.join(', ')}.` : '';
    return createFinding(subject, evidence, summary, adviceOn(subject) + nearest);
  });
}

/** The commonest messages in which the bot saw no request, of those that have a word for "run". */
function listUnheededOrders({ db, since }: FindingsContext): Promise<UnclearMessage[]> {
  return db.query<UnclearMessage>(
    `select text, null as playbook, null as environment, true as unheeded, ${EVIDENCE_COLUMNS} from audit_requests r
     where requested_at >= $1 and verdict = 'none' and intent is not null and text ~* $2
     group by 1 order by count desc, max(requested_at) desc limit ${MOST_MESSAGES}`,
    [since, 'run|launch|exec|start|пуст|пуск|полни|рогони'],
  );
}

function namesUnread(reader: LexiconReader, { text, names, unheeded }: UnclearMessage): UnknownName[] {
  const playbook = reader.unknownPlaybook(text);
  if (playbook !== undefined) return [{ type: 'unknown_name', what: 'playbook', name: playbook }];
  const name = unheeded ? undefined : reader.unknownWords(text, names[0] ?? '');
  return name === undefined ? [] : [{ type: 'unknown_name', what: 'words', name }];
}

function playbooksNear(rulebook: Rulebook, name: string, askers: readonly string[]): string[] {
  const person = askers.map((asker) => rulebook.people.get(asker)).find(Boolean);
  return person ? nearestPlaybooks(rulebook, person, name) : [];
}

function namesLacking(
  { playbooks, environments, targets }: Rulebook,
  { intent, reasons }: RefusedReading,
): UnknownName[] {
  const request = requestOf(intent);
  if (!request) return [];
  const playbook = playbooks.get(request.playbook);
  const lacking = (
    reason: ReasonCode,
    what: UnknownName['what'],
    names: readonly string[],
    known: Pick<ReadonlySet<string>, 'has'>,
  ): UnknownName[] =>
    [...new Set(reasons.includes(reason) ? names : [])]
      .filter((name) => name !== '' && name.length <= LONGEST_NAME && !known.has(name))
      .map((name) => ({ type: 'unknown_name', what, name: name.toLowerCase() }));

  // Of several names, the log does not say which was refused; and nobody should be told to add a pattern.
  const loneTarget = request.targets.length + request.except.length === 1 ? request.targets : [];
  const plainTarget = loneTarget.filter((name) => /^[\p{L}\d._ -]+$/u.test(name) && name.toLowerCase() !== 'all');
  const variables = request.vars.map(({ name }) => name).filter((name) => !/^ansible_/i.test(name));
  return [
    ...lacking('unknown_playbook', 'playbook', [request.playbook], playbooks),
    ...lacking('unknown_environment', 'environment', [request.environment ?? ''], environments),
    ...(playbook
      ? [
          ...lacking('target_not_allowed', 'target', plainTarget, targets),
          ...lacking('unknown_var', 'variable', variables, playbook.vars),
        ].map((name) => ({ ...name, playbook: playbook.alias }))
      : []),
  ];
}

function adviceOn({ what, playbook = '' }: UnknownName): string {
  switch (what) {
    case 'playbook':
      return 'If people should be able to run it, add it to playbook-catalog.yaml. If it is there under another name, add this one to its phrases.';
    case 'environment':
      return 'If it is another name for an environment, add it to the phrases of that one in policies/environments.yaml.';
    case 'target':
      return `It is no target, and no host within the targets of ${playbook}. If it should be, add the target or the phrase to playbook-catalog.yaml.`;
    case 'variable':
      return `If people should be able to set it, declare it in the vars of ${playbook}.`;
    case 'words':
      return 'The bot asked what was meant, and no plan came of it. Add the playbook, target or value that people want, or add these words to its phrases.';
  }
}
