import type { Context } from 'hono';
import { html } from 'hono/html';
import { OUTCOMES, requestFilters, VERDICTS } from '../audit/query/filters.js';
import { listRequests, type RequestPage, type RequestRow } from '../audit/query/requests.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import type { Session } from '../store/database.js';
import { cut, printable } from '../wording/text/spans.js';
import type { SignedIn } from './context.js';
import { choiceField, parseForm, problemList, textField, withQuery, type FormValues } from './form.js';
import { page, type Html } from './layout.js';
import { askerOf, emptyNote, environmentTag, formatCount, requestPath, statusBadge, timeTag } from './parts.js';

const PATH = '/console/requests';
const FOLDED = ['host', 'reason', 'outcome', 'job', 'ticket', 'since', 'until'];
/** The list shows two lines of a message; its timeline has the rest. */
const LONGEST_TEXT = 300;

export async function requestsPage(db: Session, c: Context<SignedIn>): Promise<Html> {
  const { rulebook, now } = c.var.viewer;
  const { query, value, problems } = parseForm(c, requestFilters);
  const found = value ? requestTable(rulebook, query, await listRequests(db, value, now)) : problemList(problems);
  const content = html`<h1>Requests</h1>
    ${filterForm(rulebook, query)}${found}`;
  return page(c.var.viewer, 'Requests', content);
}

function filterForm({ environments }: Rulebook, query: FormValues): Html {
  return html`<form class="panel filters" action="${PATH}">
    <div class="fields">
      ${textField(query, 'text', 'Message contains')} ${textField(query, 'person', 'Person')}
      ${textField(query, 'playbook', 'Playbook')}
      ${choiceField(query, 'environment', 'Environment', environments.keys())}
      ${choiceField(query, 'verdict', 'Verdict', VERDICTS)}
      <div class="actions"><button class="primary">Filter</button><a href="${PATH}">Clear</a></div>
    </div>
    <details ${FOLDED.some((name) => name in query) ? 'open' : ''}>
      <summary>Host, reason, outcome, job, ticket, time</summary>
      <div class="fields">
        ${textField(query, 'host', 'Host', 'full or short name')}
        ${textField(query, 'reason', 'Reason', 'rate_limited')} ${choiceField(query, 'outcome', 'Outcome', OUTCOMES)}
        ${textField(query, 'job', 'Job')} ${textField(query, 'ticket', 'Ticket')}
        ${textField(query, 'since', 'Since', '7d, or a UTC date')}
        ${textField(query, 'until', 'Until', '2027-03-01T09:00Z')}
      </div>
    </details>
  </form>`;
}

function requestTable(rulebook: Rulebook, query: FormValues, { rows, next }: RequestPage): Html {
  const table = html`<table>
    <thead>
      <tr>
        <th class="when">When</th>
        <th class="who">Who</th>
        <th>Message</th>
        <th class="plan">Plan</th>
        <th class="result">Result</th>
      </tr>
    </thead>
    <tbody>
      ${rows.map((row) => requestTableRow(rulebook, row))}
    </tbody>
  </table>`;
  return html`<section class="panel table">${rows.length > 0 ? table : emptyNote('No request matches.')}</section>
    <nav class="pages" aria-label="Pages">
      <span>${formatCount(rows.length, 'request')} on this page, newest first</span>
      ${'before' in query && html`<a href="${withQuery(PATH, { ...query, before: undefined })}">← Newest</a>`}
      ${next && html`<a rel="next" href="${withQuery(PATH, { ...query, before: next })}">Older →</a>`}
    </nav>`;
}

function requestTableRow(rulebook: Rulebook, row: RequestRow): Html {
  const { text, program, hosts, reasons, job_id: job } = row;
  const path = requestPath(row.request_id);
  const scope = [
    hosts.length > 1 ? formatCount(hosts.length, 'host') : hosts[0],
    row.check_mode && 'dry run',
    row.ticket,
  ];
  return html`<tr>
    <td><a href="${path}">${timeTag(rulebook, row.requested_at)}</a></td>
    <td class="who">${askerOf(row)}${program !== null && html`<small>by ${program}</small>`}</td>
    <td class="message">
      ${text === null ? html`<small>No text, or erased</small>` : html`<a class="typed" href="${path}">${cut(printable(text), LONGEST_TEXT)}</a>`}
    </td>
    <td>
      ${row.playbook} ${environmentTag(rulebook, row.environment)}<small>${scope.filter(Boolean).join(' · ')}</small>
    </td>
    <td class="result">
      ${statusBadge(row.outcome ?? row.verdict)}<small>${job === null ? reasons.join(', ') : `job ${job}`}</small>
    </td>
  </tr>`;
}
