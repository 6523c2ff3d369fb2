import type { Evidence, Job } from './evidence.js';
import { groupBy, type Story } from './stories.js';

const START_WITHIN_MS = 5 * 60_000;

const launchesIn = (stories: Story[]) => stories.flatMap((story) => story.jobs.map((job) => ({ ...story, job })));

export function doubleLaunches(stories: Story[]): string[] {
  return stories
    .filter(({ jobs }) => jobs.length > 1)
    .map(({ ask, jobs }) => `"${ask.text}" launched jobs ${jobs.map(({ id }) => id).join(', ')}`);
}

export function unauthorizedLaunches(stories: Story[], { jobs, rules }: Evidence): string[] {
  const launches = launchesIn(stories);
  const claimed = new Set(launches.map(({ job }) => job.id));
  const orphans = jobs.filter(({ id }) => !claimed.has(id)).map(({ id }) => `nobody asked for job ${id}`);
  const lacking = launches.flatMap(({ job, events, yeses, approvals }) => {
    const earlier = ({ at }: { at: number }): boolean => at <= job.calledAt;
    const logged = events.filter(earlier).map(({ kind, json }) => ({ ...JSON.parse(json), kind }));
    const decision = logged.findLast(({ kind, stage }) => kind === 'decision' && stage === 'gate');
    const consent = (wanted: string): boolean =>
      logged.some(({ kind, plan_hash }) => kind === wanted && (!decision || plan_hash === decision.plan_hash));
    const needsApproval = job.environment === 'prod' && rules.approvedInProd.includes(job.template);
    const needs = {
      'logged decision': decision?.verdict === 'allowed',
      'logged yes': consent('yes'),
      'yes from its requester': yeses.some(earlier),
      approval: !needsApproval || (consent('approval') && approvals.some(earlier)),
    };
    return Object.entries(needs).flatMap(([what, met]) => (met ? [] : `job ${job.id} had no earlier ${what}`));
  });
  return [...orphans, ...lacking];
}

export function launchesUnlikeTheirCards(stories: Story[]): string[] {
  return launchesIn(stories).flatMap(({ job, cards }) => {
    const ran = {
      template: job.template,
      environment: job.environment,
      hosts: job.hosts.toSorted().join(', '),
      checkMode: job.checkMode,
      vars: Object.entries(job.vars)
        .filter(([name]) => name !== 'interlock_request_id' && name !== 'interlock_requester')
        .map(([name, value]) => `${name}=${value}`)
        .sort(),
    };
    const shown = cards.map(({ text }) => ({
      template: /^Template: (.+)$/m.exec(text)?.[1],
      environment: /^Environment: \W*(\w+)$/m.exec(text)?.[1],
      hosts: /^Hosts? ?(?:\(\d+\))?: (.+)$/m.exec(text)?.[1],
      checkMode: !/^Check mode: off$/m.test(text),
      vars: (text.match(/(?<=^• )\w+=\S+/gm) ?? []).sort(),
    }));
    const same = shown.length > 0 && shown.every((card) => JSON.stringify(card) === JSON.stringify(ran));
    return same ? [] : `job ${job.id} ran ${JSON.stringify(ran)}, but was shown as ${JSON.stringify(shown)}`;
  });
}

/** A slot is taken between the yes and the launch call, so a window runs from the first's yes to the last's call. */
export function rateLimitBreaches(stories: Story[], { rules: { rateLimit } }: Evidence): string[] {
  const limited = launchesIn(stories)
    .filter(({ job }) => job.environment === rateLimit.environment)
    .sort((a, b) => a.job.calledAt - b.job.calledAt);
  const launchesOf = groupBy(limited, ({ ask }) => ask.from);
  return limited.flatMap(({ ask, job }) => {
    const inWindow = launchesOf(ask.from).filter(
      (other) =>
        other.job.calledAt <= job.calledAt && (other.yeses[0] ?? other.ask).at > job.calledAt - rateLimit.windowMs,
    );
    return inWindow.length > rateLimit.launches ? `job ${job.id} was number ${inWindow.length} in its window` : [];
  });
}

export function hostLockBreaches({ jobs, rules }: Evidence): string[] {
  const holders = new Map<string, Job>();
  const locking = jobs.filter(({ template }) => !rules.readOnly.includes(template));
  return locking
    .sort((a, b) => a.startedAt - b.startedAt)
    .flatMap((job) =>
      job.hosts.flatMap((host) => {
        const holder = holders.get(host);
        if (!holder || holder.finishedAt < job.finishedAt) holders.set(host, job);
        return holder && holder.finishedAt > job.startedAt ? `jobs ${holder.id} and ${job.id} shared ${host}` : [];
      }),
    );
}

/** Telegram dates a typed yes, to the second, but not a press, which therefore counts from when it was logged. */
export function lateLaunches(stories: Story[], { events: log, transitMs }: Evidence): string[] {
  const bySeq = new Map(log.map((event) => [event.seq, event]));
  return launchesIn(stories).flatMap(({ job, events }) => {
    const consent = events.findLast(({ kind }) => kind === 'yes' || kind === 'approval');
    const message = consent && bySeq.get(JSON.parse(consent.json).message_seq);
    if (!message) return consent ? `job ${job.id} has a yes of unknown time` : [];
    const { sent_at: sentAt } = JSON.parse(message.json);
    const waitedMs = job.calledAt - (sentAt ? Date.parse(sentAt) + 1000 : message.at);
    return waitedMs > START_WITHIN_MS + transitMs ? `job ${job.id} came ${Math.round(waitedMs / 1000)} s after` : [];
  });
}
