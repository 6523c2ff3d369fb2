// Makes up the events that ansible-core 2.15 would emit for a playbook that ends in a given way.
import type { Json } from '../lib/schema.js';
import type { JobEnding, RunnerEvent } from './ending.js';

const FAILED = 'The service did not become healthy in time';
const UNREACHABLE = 'Failed to connect to the host via ssh: Connection timed out';
const RESCUED = 'The first mirror did not answer';
const COUNTS = ['ok', 'changed', 'dark', 'failures', 'skipped', 'rescued', 'ignored'] as const;
type Count = (typeof COUNTS)[number];

/** How a task can end on a host: its event, the word that is printed, and what the recap counts. */
const VERDICTS = {
  ok: ['runner_on_ok', 'ok', ['ok']],
  changed: ['runner_on_ok', 'changed', ['ok', 'changed']],
  skipped: ['runner_on_skipped', 'skipping', ['skipped']],
  failed: ['runner_on_failed', 'FAILED', ['failures']],
  rescued: ['runner_on_failed', 'FAILED', ['rescued']],
  unreachable: ['runner_on_unreachable', 'UNREACHABLE', ['dark']],
} as const satisfies Record<string, readonly [string, string, readonly Count[]]>;
type Verdict = keyof typeof VERDICTS;

export const NO_HOSTS_TO_TARGET: RunnerEvent = {
  event: 'verbose',
  stdout: 'ERROR! Specified inventory, host pattern and/or --limit leaves us with no hosts to target.',
};

/** One play, which gathers facts, does what its name says, and checks. Cut short, it has only gathered facts. */
export function playOut(name: string, hosts: readonly string[], ending: JobEnding, cutShort: boolean): RunnerEvent[] {
  const { skippedPlays = [], serial = hosts.length } = ending;
  const log = new PlaybookLog({ failed: ending.message ?? FAILED, unreachable: UNREACHABLE, rescued: RESCUED });
  for (const [index, skipped] of [...skippedPlays, ...(hosts.length === 0 ? [name] : [])].entries()) {
    log.startPlay(skipped, `skipped-${index}`);
    log.emit('playbook_on_no_hosts_matched', 'skipping: no hosts matched');
  }
  for (let first = 0; first < hosts.length; first += serial) {
    log.startPlay(name, first === 0 ? 'play' : `play_${first / serial + 1}`);
    if (!playBatch(log, name, hosts.slice(first, first + serial), ending, cutShort)) break;
  }
  if (!cutShort) log.recap();
  return log.events;
}

/** Returns whether the playbook goes on. */
function playBatch(log: PlaybookLog, name: string, batch: string[], ending: JobEnding, cutShort: boolean): boolean {
  const [dark, failed] = [new Set(ending.unreachableHosts), new Set(ending.failedHosts)];
  const rescued = new Set(ending.rescuedHosts);
  const stops = (left: readonly string[]): boolean => {
    const aborts = ending.anyErrorsFatal === true && left.length < batch.length;
    if (aborts) log.emit('playbook_on_no_hosts_remaining', heading('NO MORE HOSTS LEFT'));
    return aborts || left.length === 0;
  };

  log.runTask('Gathering Facts', 'gather_facts', batch, (host) => (dark.has(host) ? 'unreachable' : 'ok'));
  const reached = batch.filter((host) => !dark.has(host));
  if (cutShort || stops(reached)) return false;

  const retrying = reached.filter((host) => rescued.has(host));
  if (rescued.size > 0) log.runTask('Download', 'get_url', reached, (host) => (rescued.has(host) ? 'rescued' : 'ok'));
  if (retrying.length > 0) log.runTask('Download from the second mirror', 'get_url', retrying, () => 'ok');
  const [works, action, tasks] = ending.skippedTasks
    ? (['skipped', 'command', ending.skippedTasks] as const)
    : (['changed', 'service', [name]] as const);
  let left = reached;
  for (const task of tasks) {
    log.runTask(task, action, left, (host) => (failed.has(host) ? 'failed' : works));
    left = left.filter((host) => !failed.has(host));
    if (stops(left)) return false;
  }
  log.runTask('Check the result', 'assert', left, () => 'ok');
  return true;
}

class PlaybookLog {
  readonly events: RunnerEvent[] = [{ event: 'playbook_on_start' }];
  readonly #counts = new Map<string, Partial<Record<Count, number>>>();
  readonly #messages: Partial<Record<Verdict, string>>;
  #play: Record<string, Json> = {};

  constructor(messages: Partial<Record<Verdict, string>>) {
    this.#messages = messages;
  }

  emit(event: string, stdout: string, data: Record<string, Json> = {}): void {
    this.events.push({ event, stdout, event_data: { ...this.#play, ...data } });
  }

  startPlay(play: string, play_uuid: string): void {
    this.#play = { play, play_uuid };
    this.emit('playbook_on_play_start', heading(`PLAY [${play}]`));
  }

  runTask(task: string, task_action: string, hosts: readonly string[], verdictOn: (host: string) => Verdict): void {
    const about = { task, task_action, resolved_action: `ansible.builtin.${task_action}` };
    this.emit('playbook_on_task_start', heading(`TASK [${task}]`), { ...about, is_conditional: false });
    for (const host of hosts) this.emit('runner_on_start', '', { ...about, host });
    for (const host of hosts) {
      const verdict = verdictOn(host);
      const [event, word, counted] = VERDICTS[verdict];
      const msg = this.#messages[verdict];
      const res = { changed: verdict === 'changed', ...(msg !== undefined && { msg }) };
      const fatal = `fatal: [${host}]: ${word}! => {"changed": false, "msg": ${JSON.stringify(msg)}}`;
      const data = { ...about, host, ...(verdict !== 'skipped' && { res }) };
      this.emit(event, msg === undefined ? `${word}: [${host}]` : fatal, data);
      const counts = this.#counts.get(host) ?? {};
      for (const count of counted) counts[count] = (counts[count] ?? 0) + 1;
      this.#counts.set(host, counts);
    }
  }

  recap(): void {
    const hosts = [...this.#counts].sort(([a], [b]) => (a < b ? -1 : 1));
    const printed: Partial<Record<Count, string>> = { dark: 'unreachable', failures: 'failed' };
    const lines = hosts.map(([host, counts]) => {
      const columns = COUNTS.map((count) => `${printed[count] ?? count}=${String(counts[count] ?? 0).padEnd(4)}`);
      return `${host.padEnd(26)} : ${columns.join(' ')}`;
    });
    const byHost = (count: Count): Json =>
      Object.fromEntries(hosts.flatMap(([host, { [count]: n }]) => (n === undefined ? [] : [[host, n]])));
    this.#play = {};
    const stats = Object.fromEntries(COUNTS.map((count) => [count, byHost(count)]));
    this.emit('playbook_on_stats', [heading('PLAY RECAP'), ...lines].join('\n'), stats);
  }
}

function heading(title: string): string {
  return `\n${`${title} `.padEnd(80, '*')}`;
}
