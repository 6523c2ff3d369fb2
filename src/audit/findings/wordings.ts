import { EVIDENCE, finding, repeated, type Evidence, type Finding, type Search } from './finding.js';

interface Wording extends Evidence {
  readonly text: string;
  readonly playbook: string | null;
  readonly environment: string | null;
}

/** Each is read again by the lexicon, in the bot's own process. */
const MOST_WORDINGS = 300;

const ENDED = { confirmed: 'r.confirmed_at is not null', unanswered: `r.verdict = 'asked'` } as const;

/** The commonest messages that needed a question or the model, and ended in this way. */
export function unreadWordings({ db, since }: Search, ended: keyof typeof ENDED): Promise<Wording[]> {
  return db.query<Wording>(
    `select text, playbook, environment, ${EVIDENCE} from audit_requests r
     where requested_at >= $1 and text is not null and ${ENDED[ended]} and request_id in (
       select request_id from audit_events
       where at >= $1 and (kind = 'question' or (kind = 'reading' and data->>'read_by' = 'model')))
     group by 1, 2, 3 order by count desc, max(requested_at) desc limit ${MOST_WORDINGS}`,
    [since],
  );
}

/** Only a yes shows what a wording meant, so no other request counts. */
export async function wordings(search: Search): Promise<Finding[]> {
  const { rulebook, reader } = search;
  const phrases = await repeated(
    await unreadWordings(search, 'confirmed'),
    ({ text, playbook: alias, environment }) => {
      const playbook = rulebook.playbooks.get(alias ?? '');
      const phrase = playbook && reader.missingPhrase(text, playbook, environment);
      return phrase ? [phrase] : [];
    },
  );
  return phrases.map(([subject, evidence]) => {
    const { phrase, add_to: owner, name } = subject;
    const file = owner === 'playbook' ? 'playbook-catalog.yaml' : 'policies/environments.yaml';
    return finding(
      { type: 'missing_phrase', ...subject },
      evidence,
      `“${phrase}” needed a question or the model ${evidence.count} times, and meant ${name}`,
      `Add “${phrase}” to the phrases of the ${owner} ${name} in ${file}.`,
    );
  });
}
