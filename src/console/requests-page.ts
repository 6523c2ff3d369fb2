import type { Context } from 'hono';
import { html } from 'hono/html';
import { askerOf, type Entry } from '../audit/query/entries.js';
import { ENTRY_KINDS, OUTCOMES, requestFilters, VERDICTS, type RequestFilters } from '../audit/query/filters.js';
import { listRequests, type RequestPage } from '../audit/query/requests.js';
import { prepareSearch } from '../audit/query/search.js';
import { createLexiconReader } from '../authoring/eval/lexicon-reader.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import type { Store } from '../store/store.js';
import { cut, printable } from '../wording/text/spans.js';
import type { SignedIn, Viewer } from './context.js';
import { describeMessage } from './describe-press.js';
import { describeAct, describeWhy } from './describe-request.js';
import { choiceField, parseForm, problemList, textField, withQuery, type FormValues } from './form.js';
import { page, type Html } from './layout.js';
import { emptyNote, entryBadge, environmentTag, formatCount, requestPath, timeTag } from './parts.js';

const PATH = '/console/requests';
const FOLDED = ['kind', 'approver', 'finding', 'host', 'reason', 'outcome', 'job', 'ticket', 'since', 'until'];
/** The list shows two lines of a message; its timeline has the rest. */
const LONGEST_TEXT = 300;

export async function requestsPage(store: Store, c: Context<SignedIn>): Promise<Html> {
  const { viewer } = c.var;
  const { query, value, problems } = parseForm(c, requestFilters);
  const found = value ? await results(store, viewer, query, value) : problemList(problems);
  const content = html`<h1>Requests</h1>
    ${filterForm(viewer.rulebook, query)}${found}`;
  return page(viewer, 'Requests', content);
}

async function results(
  store: Store,
  { rulebook, now }: Viewer,
  query: FormValues,
  filters: RequestFilters,
): Promise<Html> {
  const context = { store, now, zone: rulebook.settings.timezone, readerFor: createLexiconReader };
  const { search, notes } = await prepareSearch(context, filters);
  return html`${notes.map((note) => html`<p class="notice busy" role="status">${printable(note)}</p>`)}
  ${requestTable(rulebook, query, await listRequests(store.db, search, now))}`;
}

function filterForm({ environments, settings }: Rulebook, query: FormValues): Html {
  return html`<form class="panel filters" action="${PATH}">
    <div class="fields">
      ${textField(query, 'text', 'Message contains')} ${textField(query, 'person', 'Person', 'name or id')}
      ${textField(query, 'playbook', 'Playbook')}
      ${choiceField(query, 'environment', 'Environment', environments.keys())}
      ${choiceField(query, 'verdict', 'Verdict', VERDICTS)}
      <div class="actions"><button class="primary">Filter</button><a href="${PATH}">Clear</a></div>
    </div>
    <details ${FOLDED.some((name) => name in query) ? 'open' : ''}>
      <summary>Kind, approver, host, reason, outcome, job, ticket, time</summary>
      <div class="fields">
        ${choiceField(query, 'kind', 'Kind', ENTRY_KINDS)} ${textField(query, 'approver', 'Approver')}
        ${textField(query, 'host', 'Host', 'full or short name')}
        ${textField(query, 'reason', 'Reason', 'rate_limited')} ${choiceField(query, 'outcome', 'Outcome', OUTCOMES)}
        ${textField(query, 'job', 'Job')} ${textField(query, 'ticket', 'Ticket')}
        ${textField(query, 'since', `Since (${settings.timezone})`, '7d, or a date')}
        ${textField(query, 'until', `Until (${settings.timezone})`, '2027-03-01 09:00')}
        ${'finding' in query && textField(query, 'finding', 'Finding')}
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

function requestTableRow(rulebook: Rulebook, row: Entry): Html {
  const { text, program, hosts, job_id: job } = row;
  const path = requestPath(row.request_id);
  const act = describeAct(row);
  const scope = [
    hosts.length > 1 ? formatCount(hosts.length, 'host') : hosts[0],
    row.check_mode && 'dry run',
    row.ticket,
    row.approved_by.length > 0 && `approved by ${row.approved_by.join(', ')}`,
  ];
  const said = describeMessage(text);
  const why = describeWhy(row, rulebook.settings.timezone);
  return html`<tr>
    <td class="when"><a href="${path}">${timeTag(rulebook, row.requested_at)}</a></td>
    <td class="who">${askerOf(row)}${program !== null && html`<small>by ${program}</small>`}</td>
    <td class="message">
      ${said === null ? html`<small>No text, or erased</small>` : html`<a class="typed" href="${path}">${cut(printable(said), LONGEST_TEXT)}</a>`}
      ${why.map((line) => html`<small>${cut(printable(line), LONGEST_TEXT)}</small>`)}
    </td>
    <td class="plan">
      ${act}${act && row.playbook && ': '} ${row.playbook} ${environmentTag(rulebook, row.environment)}<small
        >${scope.filter(Boolean).join(' · ')}</small
      >
    </td>
    <td class="result">${entryBadge(row)}${job !== null && html`<small>job ${job}</small>`}</td>
  </tr>`;
}
