import type { Authorized } from './authorize.js';

/** As Jira, ServiceNow and GitHub write them: `OPS-12`, `CHG0030001`, `#12`. */
const TRACKER_TICKET = /^(?:[A-Z][A-Z\d]{1,9}-|INC|CHG|REQ|RITM|PRB|[CS]?TASK|#)\d{1,12}$/;

/** The ticket, if it is fit for the chain. Any other word may be a password, and stays text that can be erased. */
export function chainedTicket({ placement, request: { ticket } }: Authorized): string | null {
  return ticket !== undefined && (placement.guards.ticket || TRACKER_TICKET.test(ticket)) ? ticket : null;
}
