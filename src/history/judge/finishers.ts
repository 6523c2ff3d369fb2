// Decides which of the hosts that did not fail reached the end of a playbook in which something went wrong.
// Ansible often gives up on such hosts without a word, so each needs proof.
import type { HostSummary } from '../../domain/run/job.js';
import { splitIntoBatches } from './batches.js';
import { hasFailed, lacksOutline, ofKind, troubleIn, type Evidence } from './evidence.js';
import { endedEachHostThatErred, hasOnlyPlainTrouble, ranAsInSuccess, survivors } from './proofs.js';

export function finishers(evidence: Evidence, asked: readonly string[]): Set<string> {
  const { job, summaries = [], outline, errors, results, precedent = [] } = evidence;
  const healthy = summaries.filter((summary) => !hasFailed(summary)).map(({ host }) => host);
  // A lost event may be the very one that tells of an abort.
  if (!job.resultsReady || !outline.whole || !errors.whole) return new Set();
  if (lacksOutline(evidence)) return new Set(looksAborted(evidence, asked) ? [] : healthy);

  const failed = new Set(summaries.filter(hasFailed).map(({ host }) => host));
  const batches = splitIntoBatches(outline.events, troubleIn(evidence), results?.events);
  const last = batches.at(-1);
  const firstTroubled = batches.find(({ trouble }) => trouble.length > 0);
  if (!results || !last || !firstTroubled) return new Set();
  const known = splitIntoBatches(precedent);
  // Ansible can decide to stop, and yet finish the play first, even its later batches.
  const stopped =
    !results.whole ||
    last.play < (known.at(-1)?.play ?? 0) ||
    missesAHost(evidence, asked) ||
    batches.some((batch) => batch.play === last.play && !hasOnlyPlainTrouble(batch)) ||
    (last.trouble.length > 0 && survivors(last, failed).size === 0);

  // Only a host's latest batch matters: to be in it, the host got through the earlier ones.
  const finished = new Map(healthy.map((host) => [host, !stopped]));
  for (const batch of batches) {
    const inLastPlay = batch.play === last.play && (!stopped || batch.play === known.at(-1)?.play);
    const nothingFollows = inLastPlay || (!stopped && hasOnlyPlainTrouble(batch));
    const through = new Set([...survivors(batch, failed), ...ranAsInSuccess(batch, known)]);
    // An abort fails a whole batch, which stops the playbook. After earlier trouble, Ansible can miscount that.
    const noAbort = batch === firstTroubled && batch !== last && results.whole && endedEachHostThatErred(batch, failed);
    for (const { host } of batch.results) finished.set(host, nothingFollows && (noAbort || through.has(host)));
  }
  return new Set(healthy.filter((host) => finished.get(host)));
}

/** All that can be told without the events of plays and tasks. */
function looksAborted(evidence: Evidence, asked: readonly string[]): boolean {
  const { summaries = [], outline, output } = evidence;
  const tasksOf = ({ ok, skipped, failures, unreachable }: HostSummary): number =>
    ok + skipped + failures + unreachable;
  const furthestFailure = summaries.filter(hasFailed).reduce((most, each) => Math.max(most, tasksOf(each)), 0);
  return (
    furthestFailure === 0 ||
    summaries.some((summary) => !hasFailed(summary) && tasksOf(summary) < furthestFailure) ||
    missesAHost(evidence, asked) ||
    ofKind(outline.events, 'playbook_on_no_hosts_remaining').length > 0 ||
    output === undefined ||
    /^(?:NO MORE HOSTS LEFT|ERROR!)/m.test(output)
  );
}

function missesAHost({ summaries = [] }: Evidence, asked: readonly string[]): boolean {
  const began = new Set(summaries.map(({ host }) => host));
  return asked.some((host) => !began.has(host));
}
