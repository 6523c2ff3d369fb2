import type { Context } from 'hono';
import { html } from 'hono/html';
import { z } from 'zod';
import type { AuditFinding } from '../audit/findings/finding.js';
import { FINDINGS_DAYS, listFindings } from '../audit/findings/list.js';
import { createLexiconReader } from '../authoring/eval/lexicon-reader.js';
import { DAY } from '../lib/time.js';
import type { Session } from '../store/database.js';
import { printable } from '../wording/text/spans.js';
import type { SignedIn, Viewer } from './context.js';
import { parseForm, problemList, withQuery } from './form.js';
import { page, type Html } from './layout.js';
import { emptyNote, formatNumber, nameList, requestPath } from './parts.js';

const WINDOWS = [7, FINDINGS_DAYS, 90];
const MOST_DAYS = 90;
const NAMES_SHOWN = 8;

const DAYS_WANTED = `must be a whole number from 1 to ${MOST_DAYS}. For longer, run interlock audit findings --since.`;
const schema = z.object({ days: z.coerce.number(DAYS_WANTED).int().min(1).max(MOST_DAYS).default(FINDINGS_DAYS) });

const HEADINGS: Readonly<Record<AuditFinding['type'], string>> = {
  failing_playbook: 'Playbooks that keep failing',
  misread_card: 'Cards withdrawn and corrected',
  repeated_refusal: 'Repeated refusals',
  unknown_name: 'Names that the rulebook lacks',
  missing_phrase: 'Phrases to add',
  unused_right: 'Rights never used',
};

export async function findingsPage(db: Session, c: Context<SignedIn>): Promise<Html> {
  const { value, problems } = parseForm(c, schema);
  const days = value?.days;
  const windows = WINDOWS.map(
    (one) => html`<a href="/console/findings?days=${one}" aria-current="${String(one === days)}">${one} days</a>`,
  );
  const content = html`<div class="heading">
      <h1>Findings</h1>
      <nav class="windows" aria-label="Window">${windows}</nav>
    </div>
    <p class="lead">What the log says is worth mending.</p>
    ${value ? await findingList(db, c.var.viewer, value.days) : problemList(problems)}`;
  return page(c.var.viewer, 'Findings', content);
}

async function findingList(db: Session, { rulebook, now }: Viewer, days: number): Promise<Html> {
  const since = new Date(now - days * DAY).toISOString();
  const findings = await listFindings({ db, rulebook, reader: createLexiconReader(rulebook), since, now });
  if (findings.length === 0) return html`<section class="panel">${emptyNote('Nothing stands out.')}</section>`;
  return html`${[...new Set(findings.map(({ type }) => type))].map(
    (type) =>
      html`<section class="panel">
        <h2>${HEADINGS[type]}</h2>
        ${findings.filter((finding) => finding.type === type).map((finding) => article(finding, days))}
      </section>`,
  )}`;
}

function article(
  { id, type, summary, advice, evidence: { count, names, requests } }: AuditFinding,
  days: number,
): Html {
  const all = withQuery('/console/requests', { finding: id, since: `${days}d` });
  const links = requests.map((request) => html`<a href="${requestPath(request)}"><code>${request}</code></a> `);
  return html`<article class="finding" id="${id}">
    <div class="heading">
      <h3>${printable(summary)}</h3>
      <a href="#${id}"><code>${id}</code></a>
    </div>
    <dl class="pairs">
      <dt>What to do</dt>
      <dd>${printable(advice)}</dd>
      ${
        names.length > 0 &&
        html`<dt>${type === 'unused_right' ? 'Which' : 'Who'}</dt>
          <dd>${nameList(names, NAMES_SHOWN)}</dd>`
      }
      ${
        links.length > 0 &&
        html`<dt>Examples</dt>
          <dd>${links}<a href="${all}">See all ${formatNumber(count)}</a></dd>`
      }
    </dl>
  </article>`;
}
