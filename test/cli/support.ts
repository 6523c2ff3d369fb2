import { vi } from 'vitest';

/** Leaves a run `unknown`: the launch call is dropped, and the search for its job runs out. Returns its request's id. */
export async function loseLaunch(world, text = 'restart nginx on staging') {
  const engineer = world.as('engineer1');
  const dropped = world.awx.intercept({ method: 'POST', path: '/launch/', drop: true });
  const before = (await world.events('launch_unknown')).length;
  engineer.presses(await engineer.getsCard(text));
  await dropped.reached;
  world.passes(4 * 60_000);
  await vi.waitUntil(async () => (await world.events('launch_unknown')).length > before, 20_000);
  return (await world.events('launch_unknown')).at(-1).request_id;
}
