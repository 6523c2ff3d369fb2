import { requestOf } from '../../domain/request/intent.js';
import type { ReasonCode } from '../../domain/request/refusal.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { EVIDENCE, finding, repeated, type Evidence, type Finding, type Search, type Subject } from './finding.js';
import { unreadWordings } from './wordings.js';

type Name = Subject & { type: 'unknown_name' };

interface Row extends Evidence {
  readonly intent: unknown;
  readonly reasons: readonly ReasonCode[];
}

const MOST_READINGS = 2000;
const LONGEST_NAME = 128;

/** Names that were refused as unknown, and words that left a request unread, which the rulebook still lacks. */
export async function unknownNames(search: Search): Promise<Finding[]> {
  const { db, rulebook, reader, since } = search;
  const refused = await db.query<Row>(
    `select intent, reasons, ${EVIDENCE} from audit_requests r
     where requested_at >= $1 and verdict = 'denied' and text is not null and intent is not null
       and reasons && '{unknown_playbook, unknown_environment, unknown_var, target_not_allowed}'
     group by 1, 2 order by count desc, max(requested_at) desc limit ${MOST_READINGS}`,
    [since],
  );
  const unread = await repeated(await unreadWordings(search, 'unanswered'), ({ text, names }): Name[] => {
    const name = reader.unknownWords(text, names[0] ?? '');
    return name === undefined ? [] : [{ type: 'unknown_name', what: 'words', name }];
  });
  const lacking = await repeated(refused, (row) => namesLacking(rulebook, row));
  return [...lacking, ...unread].map(([subject, evidence]) => {
    const what = subject.what === 'words' ? '' : `the ${subject.what} `;
    const summary = `${evidence.count} requests named ${what}“${subject.name}”, which the rulebook lacks`;
    return finding(subject, evidence, summary, adviceOn(subject));
  });
}

function namesLacking({ playbooks, environments, targets }: Rulebook, { intent, reasons }: Row): Name[] {
  const request = requestOf(intent);
  if (!request) return [];
  const playbook = playbooks.get(request.playbook);
  const lacking = (
    reason: ReasonCode,
    what: Name['what'],
    names: readonly string[],
    known: Pick<ReadonlySet<string>, 'has'>,
  ): Name[] =>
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

function adviceOn({ what, playbook = '' }: Name): string {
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
