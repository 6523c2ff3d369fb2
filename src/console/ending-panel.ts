import { html } from 'hono/html';
import { printable } from '../wording/text/spans.js';
import type { Ending } from './describe-request.js';
import type { Html } from './layout.js';
import { badge, formatNumber, nameList } from './parts.js';

const HOSTS_SHOWN = 12;

export function endingPanel({ remarks, groups, failures, skipped_plays: skipped, explanation }: Ending): Html {
  return html`<section class="panel ending">
    <h2>${groups.length > 0 ? 'Results by host' : 'Result'}</h2>
    ${remarks.map((remark) => html`<p>${remark}</p>`)}
    ${
      groups.length > 0 &&
      html`<dl class="pairs">
        ${groups.map(
          ({ label, tone, hosts }) =>
            html`<dt>${badge(`${label}: ${formatNumber(hosts.length)}`, tone)}</dt>
              <dd>${nameList(hosts.map(printable), HOSTS_SHOWN)}</dd>`,
        )}
      </dl>`
    }
    ${failures.map(
      ({ task, message, hosts }) =>
        html`<div class="notice bad">
          <strong>${printable(task)}</strong> on ${nameList(hosts.map(printable), HOSTS_SHOWN)}
          <pre class="typed">${printable(message)}</pre>
        </div>`,
    )}
    ${skipped.length > 0 && html`<p class="notice warn"><strong>Plays with no hosts:</strong> ${printable(skipped.join(', '))}</p>`}
    ${
      explanation !== '' &&
      html`<div class="notice warn">
        <strong>Explanation</strong>
        <pre class="typed">${printable(explanation)}</pre>
      </div>`
    }
  </section>`;
}
