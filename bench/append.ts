import { openPostgres } from '../src/store/postgres.js';
import { Store } from '../src/store/store.js';
import { compare, heading, median } from './report.js';
import { scratchDatabase } from './stage.js';

const WRITERS = 16;
const ROUND_MS = 1000;

export async function append({ server }) {
  heading(`Chained audit appends, ${WRITERS} writers`);
  const database = await scratchDatabase(server);
  const connections = Array.from({ length: WRITERS }, () => openPostgres(database.url));
  await connections[0].migrate();
  await connections[0].query(
    'create table plain (seq bigserial primary key, at timestamptz default now(), kind text, actor text, data jsonb)',
  );

  const event = { kind: 'flood', actor: 'interlock', data: { note: 'x'.repeat(250) } };
  const stores = connections.map((db) => new Store(db));
  const methods = {
    plain: (writer) =>
      connections[writer].query('insert into plain (kind, actor, data) values ($1, $2, $3)', [
        event.kind,
        event.actor,
        event.data,
      ]),
    together: () => stores[0].commit({ events: [event] }),
    apart: (writer) => stores[writer].commit({ events: [event] }),
  };
  const rates = { plain: [], together: [], apart: [] };
  for (let round = 0; round < 6; round++) {
    for (const [name, write] of Object.entries(methods)) {
      const until = performance.now() + ROUND_MS;
      let count = 0;
      await Promise.all(
        connections.map(async (_, writer) => {
          for (; performance.now() < until; count++) await write(writer);
        }),
      );
      if (round > 0) rates[name].push(count);
    }
  }
  compare('in one process, as in the bot', '/s', median(rates.together), median(rates.plain), { atLeast: 0.25 });
  compare('each on a connection of its own', '/s', median(rates.apart), median(rates.plain), { atLeast: 0.25 });
  await Promise.all(connections.map((db) => db.close()));
  await database.drop();
}
