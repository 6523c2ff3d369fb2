// Nothing in this folder imports the product, so that a mistake of the product's cannot hide itself here.
import { unansweredRequests, untruthfulOutcomes } from './answers.js';
import type { Evidence } from './evidence.js';
import {
  doubleLaunches,
  hostLockBreaches,
  lateLaunches,
  launchesUnlikeTheirCards,
  rateLimitBreaches,
  unauthorizedLaunches,
} from './launches.js';
import { chainBreaks, misloggedUpdates } from './log.js';
import { storiesOf } from './stories.js';

/** Each rule, with its violations. */
export function check(evidence: Evidence): Record<string, string[]> {
  const stories = storiesOf(evidence);
  return {
    'no double launch': doubleLaunches(stories),
    'no launch without its decision, yes and approval': unauthorizedLaunches(stories, evidence),
    'what ran is what the card showed': launchesUnlikeTheirCards(stories),
    'no rate limit exceeded': rateLimitBreaches(stories, evidence),
    'no host in two jobs at once': hostLockBreaches(evidence),
    'no launch over 5 minutes after its yes': lateLaunches(stories, evidence),
    'every request has an answer': unansweredRequests(stories, evidence),
    'every outcome is told, and true': untruthfulOutcomes(stories),
    'every acknowledged update is logged once': misloggedUpdates(evidence),
    'the chain verifies': chainBreaks(evidence),
  };
}
