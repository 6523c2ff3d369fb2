import type { Awx } from '../../awx/awx.js';
import { fewAtATime } from '../../awx/few-at-a-time.js';
import type { Rulebook } from '../../rulebook/rulebook.js';

const REFRESHED_EACH_TIME = 20;

/** The AWX ids of the catalog's templates. A name is looked up when it is new, and after that only a few each time. */
export class CatalogTemplates {
  readonly #awx: Awx;
  /** The one that was looked up longest ago comes first. */
  readonly #ids = new Map<string, number | undefined>();

  constructor(awx: Awx) {
    this.#awx = awx;
  }

  /** `unseen`: names for which AWX shows no single job template. */
  async find({ playbooks }: Rulebook, signal?: AbortSignal): Promise<{ ids: number[]; unseen: string[] }> {
    const names = new Set(
      [...playbooks.values()].flatMap(({ placements }) => [...placements.values()].map(({ template }) => template)),
    );
    for (const name of this.#ids.keys()) if (!names.has(name)) this.#ids.delete(name);
    const stale = [...this.#ids.keys()].slice(0, REFRESHED_EACH_TIME);

    await fewAtATime([...[...names].filter((name) => !this.#ids.has(name)), ...stale], async (name) => {
      if (signal?.aborted) return;
      const template = await this.#awx.template(name);
      this.#ids.delete(name);
      this.#ids.set(name, typeof template === 'string' ? undefined : template.id);
    });
    return {
      ids: [...this.#ids.values()].filter((id) => id !== undefined),
      unseen: [...names].filter((name) => this.#ids.get(name) === undefined),
    };
  }
}
