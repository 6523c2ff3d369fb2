import { LOCKS } from '../src/store/locks.js';
import type { Cluster } from './cluster.js';
import type { Dice } from './dice.js';
import type { Replica } from './replica.js';
import { STAFF } from './site.js';
import type { Tally } from './tally.js';
import { sleep, SPEED, until } from './time.js';
import type { UnreliableAwx } from './unreliable-awx.js';
import type { UnreliableTelegram } from './unreliable-telegram.js';

const RECOVERY_LIMIT_SECONDS = 10;
const GIVE_UP_MS = 60_000;
/** Longer than the 5 minutes within which a confirmed run must start, on the fast clock. */
const LONG_OUTAGE_MS = 33_000;

export interface Scene {
  readonly cluster: Cluster;
  readonly replicas: readonly Replica[];
  readonly awx: UnreliableAwx;
  readonly telegram: UnreliableTelegram;
  readonly tally: Tally;
}

/** Breaks processes and the database, one blow after another, and times each recovery from outside. */
export class Havoc {
  readonly violations: string[] = [];
  #timings = 0;

  constructor(
    private readonly scene: Scene,
    private readonly dice: Dice,
  ) {}

  /** Deals every blow once, in a random order, and then goes on until `enough`. */
  async wreak(enough: () => Promise<boolean>): Promise<void> {
    const { awx, telegram, tally } = this.scene;
    const atLaunch = (when: 'before' | 'after') => (strike: () => Promise<void>) => (awx.ambush = { when, strike });
    const blows = Object.entries({
      'kill -9 of the leader': () => this.#killLeader(),
      'kill -9 of the leader, launch call held': () => this.#aim(atLaunch('before'), () => this.#killLeader()),
      'kill -9 of the leader, launch just made': () => this.#aim(atLaunch('after'), () => this.#killLeader()),
      'kill -9 of the leader, send held': () =>
        this.#aim(
          (strike) => (telegram.ambush = strike),
          () => this.#killLeader(),
        ),
      'kill -9 of the standby': () => this.#killStandby(),
      'kill -9 of both': () => this.#killBoth(),
      'SIGTERM of the leader': () => this.#terminateLeader(),
      'database crash and restart': () => this.#crashDatabase(),
    });
    // Each freeze takes long, so a round has only one.
    const freezes = Object.entries({
      'SIGSTOP of the leader, launches waiting for their lock': () => this.#freezeAtLaunchLock(),
      'SIGSTOP of the leader, launch just made': () => this.#aim(atLaunch('after'), () => this.#freezeLeader()),
      'SIGSTOP of the leader': () => this.#freezeLeader(),
    });
    const longOutage = ['AWX down for over 5 minutes', () => this.#cutOffAwx()] as const;

    for (let round = 0; ; round++) {
      const dealt = [...blows, freezes[round % freezes.length], ...(round % 8 === 1 ? [longOutage] : [])];
      for (const [name, deal] of this.dice.shuffled(dealt)) {
        await this.bothReady();
        await sleep(this.dice.between(300, 2000));
        if (round > 0 && (await enough())) return;
        tally.count(name);
        await deal();
      }
    }
  }

  async bothReady(): Promise<void> {
    const { replicas } = this.scene;
    const ready = () => replicas.every((replica) => replica.ready) && replicas.some(({ ledAt }) => ledAt > 0);
    if (!(await until(ready, GIVE_UP_MS))) throw new Error('The bots did not come up. See their logs.');
  }

  async terminate(replica: Replica): Promise<void> {
    const started = performance.now();
    const code = await replica.end('SIGTERM');
    this.scene.tally.time('exit after SIGTERM', (performance.now() - started) / 1000);
    if (code !== 0) this.violations.push(`SIGTERM: the exit code was ${code}`);
  }

  /** The leader first. */
  #byRank(): Replica[] {
    return this.scene.replicas.toSorted((a, b) => b.ledAt - a.ledAt);
  }

  /** Deals the blow while a call is held. The call goes on a moment later, while the bots recover. */
  #aim(arm: (strike: () => Promise<void>) => void, blow: () => Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      const missed = setTimeout(() => reject(new Error('The bots have stopped making calls.')), GIVE_UP_MS);
      arm(() => {
        clearTimeout(missed);
        resolve(blow());
        return sleep(200);
      });
    });
  }

  async #killLeader(): Promise<void> {
    const [leader] = this.#byRank();
    await leader.end('SIGKILL');
    await this.#timeRecovery('takeover after kill -9');
    leader.start();
  }

  async #killStandby(): Promise<void> {
    const [, standby] = this.#byRank();
    await standby.end('SIGKILL');
    standby.start();
  }

  async #killBoth(): Promise<void> {
    const [first, second] = this.scene.replicas;
    await Promise.all([first.end('SIGKILL'), second.end('SIGKILL')]);
    first.start();
    await this.#timeRecovery('pick-up after a restart, alone');
    second.start();
  }

  async #freezeLeader(): Promise<void> {
    const [leader] = this.#byRank();
    leader.signal('SIGSTOP');
    await this.#timeRecovery('takeover after SIGSTOP');
    await sleep(this.dice.between(0, 1000));
    leader.signal('SIGCONT');
  }

  /** A frozen process is still granted the locks that it has asked for. */
  async #freezeAtLaunchLock(): Promise<void> {
    const held = this.scene.cluster.query(`select pg_advisory_lock(${LOCKS.launch}), pg_sleep(1.5)`);
    await sleep(1400);
    await Promise.all([this.#freezeLeader(), held]);
  }

  async #terminateLeader(): Promise<void> {
    const [leader] = this.#byRank();
    await this.terminate(leader);
    leader.start();
  }

  async #crashDatabase(): Promise<void> {
    const { cluster } = this.scene;
    await cluster.crash();
    await sleep(this.dice.between(0, 2000));
    await cluster.start();
    await this.#timeRecovery('recovery after a database restart');
  }

  async #cutOffAwx(): Promise<void> {
    this.scene.awx.down = true;
    await sleep(LONG_OUTAGE_MS);
    this.scene.awx.down = false;
  }

  /** From now until a new message, sent behind all that is waiting, has its answer, and a new job is launched. */
  async #timeRecovery(what: string): Promise<void> {
    const { awx, telegram, tally } = this.scene;
    const { id } = STAFF.timer[this.#timings++ % STAFF.timer.length];
    const started = performance.now();
    const notInTransit = Date.now() + 200 * SPEED;
    const asked = telegram.say(id, '/whoami');
    await until(() => telegram.api.unread(id).some((message) => message.id > asked), GIVE_UP_MS, 10);
    await until(() => [...awx.calledAt.values()].some((at) => at > notInTransit), GIVE_UP_MS);
    const seconds = (performance.now() - started) / 1000;
    tally.time(what, seconds);
    if (seconds >= RECOVERY_LIMIT_SECONDS) this.violations.push(`${what}: ${seconds.toFixed(1)} s`);
  }
}
