import { FIRST_ID, generateMessage, generateRulebook, picker, SIZES } from './generate.js';
import { compare, heading, median, quantile } from './report.js';
import { mustBeCard, onStage, timed } from './stage.js';

const BLOCK = 25;
/** Six rounds of this many stay within the flood limit. */
const EACH = 10;

export async function card({ server, seed }) {
  heading('Message to card, with no model');
  for (const [name, size] of Object.entries(SIZES)) {
    const rulebook = generateRulebook(size, { seed, allSenior: true });
    const pick = picker(seed);
    await onStage(server, rulebook, size.hosts, async ({ ours, floor, quiet }) => {
      const times = { ours: [], floor: [] };
      // With 2,000 playbooks, most would meet a template that no card has read in the last minute.
      const inUse = { playbooks: rulebook.playbooks.slice(0, SIZES.usual.playbooks) };
      for (let sent = 0; sent < 1700; sent += BLOCK) {
        const texts = Array.from({ length: BLOCK }, () => generateMessage(inUse, pick));
        const person = (index) => (sent + index) % size.people;
        for (const [index, text] of texts.entries())
          times.ours.push(await timed(async () => mustBeCard(await ours.ask(person(index), text))));
        await quiet();
        for (const [index, text] of texts.entries())
          times.floor.push(await timed(() => floor.ask(person(index), text)));
      }
      const [warm, warmFloor] = [times.ours.slice(-1000), times.floor.slice(-1000)];
      compare(`${name}, median`, 'ms', median(warm), median(warmFloor), { atMost: 3 });
      compare(`${name}, p99`, 'ms', quantile(warm, 0.99), quantile(warmFloor, 0.99), { atMost: 3 });

      if (size.playbooks === inUse.playbooks.length) return;
      const cold = [];
      for (const [index, playbook] of rulebook.playbooks.slice(-200).entries()) {
        cold.push(
          await timed(async () => mustBeCard(await ours.ask(index, generateMessage({ playbooks: [playbook] }, pick)))),
        );
      }
      compare(`${name}, median when the template must be read from AWX`, 'ms', median(cold), median(warmFloor));
    });
  }
}

export async function yes({ server, seed }) {
  heading('Yes to the launch call');
  for (const [name, size] of Object.entries(SIZES)) {
    const rulebook = generateRulebook(size, { seed, allSenior: true, readOnly: true });
    const pick = picker(seed);
    await onStage(server, rulebook, size.hosts, async ({ ours, floor, awx, db, quiet }) => {
      const times = { ours: [], floor: [] };
      async function untilLaunch(side, person, text) {
        const post = awx.intercept({ method: 'POST', path: '/launch/', after: true });
        const ms = await timed(() => (side.telegram.userSays(FIRST_ID + person, text), post.reached));
        return { ms, launch: awx.launches.at(-1) };
      }
      const people = Array.from({ length: BLOCK }, (_, index) => index);
      for (let round = 0; round < 16; round++) {
        for (const person of people) mustBeCard(await ours.ask(person, generateMessage(rulebook, pick)));
        const orders = [];
        for (const person of people) {
          const { ms, launch } = await untilLaunch(ours, person, 'yes');
          times.ours.push(ms);
          orders.push({ template: awx.template(launch.template).id, name: launch.template, body: launch.body });
          while ((await db.query(`select from runs where state = 'launching'`)).rowCount > 0);
        }
        await quiet();
        for (const order of orders) times.floor.push((await untilLaunch(floor, 0, JSON.stringify(order))).ms);
      }
      compare(`${name}, median`, 'ms', median(times.ours.slice(-250)), median(times.floor.slice(-250)), { atMost: 3 });
    });
  }
}

export async function throughput({ server, seed }) {
  heading('Requests a second, from 200 people at once');
  const people = Array.from({ length: 200 }, (_, index) => index);
  for (const [name, size] of Object.entries(SIZES)) {
    const rulebook = generateRulebook(
      { ...size, people: Math.max(size.people, people.length) },
      { seed, allSenior: true },
    );
    const inUse = { playbooks: rulebook.playbooks.slice(0, SIZES.usual.playbooks) };
    const pick = picker(seed);
    await onStage(server, rulebook, size.hosts, async ({ ours, floor, quiet }) => {
      const rates = { ours: [], floor: [] };
      /** Each person writes again as soon as they are answered. */
      async function rate(side, check) {
        const converse = async (person) => {
          for (let count = 0; count < EACH; count++) check(await side.ask(person, generateMessage(inUse, pick)));
        };
        return (1000 * EACH * people.length) / (await timed(() => Promise.all(people.map(converse))));
      }
      for (let round = 0; round < 6; round++) {
        rates.ours.push(await rate(ours, mustBeCard));
        await quiet();
        rates.floor.push(await rate(floor, () => true));
      }
      compare(name, '/s', median(rates.ours.slice(1)), median(rates.floor.slice(1)), { atLeast: 0.5 });
    });
  }
}

export async function memory({ server, seed, requests = 100_000 }) {
  heading('Resident memory, on PostgreSQL');
  // Enough people that none of them meets the flood limit.
  const size = { ...SIZES.usual, people: 2000 };
  const rulebook = generateRulebook(size, { seed, allSenior: true, readOnly: true });
  const pick = picker(seed);
  await onStage(server, rulebook, size.hosts, async ({ ours, floor, awx }) => {
    const samples = { ours: [], floor: [] };
    const AT_ONCE = 20;
    for (let sent = 0; sent < requests; sent += AT_ONCE) {
      const people = Array.from({ length: AT_ONCE }, (_, index) => (sent + index) % size.people);
      const cards = await Promise.all(people.map((person) => ours.ask(person, generateMessage(rulebook, pick))));
      // Outcomes come between the cards, so here a reply may be either.
      const confirmed = cards.find(({ buttons }) => buttons[0]?.[0]?.data.startsWith('confirm:'));
      if (confirmed) ours.telegram.press(confirmed.chat, confirmed);
      for (const job of awx.launches.splice(0)) awx.finish(job.jobId);
      await Promise.all(people.map((person) => floor.ask(person, 'hello')));
      samples.ours.push(ours.megabytes());
      samples.floor.push(floor.megabytes());
    }
    const fifth = (values, which) =>
      median(values.slice((values.length * which) / 5, (values.length * (which + 1)) / 5));
    compare(
      `last fifth of ${requests.toLocaleString('en')} requests`,
      'MB',
      fifth(samples.ours, 4),
      fifth(samples.floor, 4),
      { atMost: 2 },
    );
    compare('our last fifth, beside our second', 'MB', fifth(samples.ours, 4), fifth(samples.ours, 1), {
      atMost: 1.05,
    });
  });
}
