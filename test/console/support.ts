/** Asks the bot for a link, as an auditor does. */
export async function linkFor(world, person = 'security1') {
  const auditor = world.as(person);
  auditor.says('/console');
  // Alerts may come first.
  for (;;) {
    const link = /http\S+\/console\/sign-in\S+/.exec((await auditor.sees()).text);
    if (link) return link[0];
  }
}

export const post = (url, headers = {}) => fetch(url, { method: 'POST', headers, redirect: 'manual' });

/** A signed-in client of one replica's console. */
export async function signedIn(world, person = 'security1', replica = world.bot) {
  const cookie = (await post(await linkFor(world, person))).headers.get('set-cookie').split(';')[0];
  const get = (path, init = {}) => fetch(`${replica.url}/console${path}`, { headers: { cookie }, ...init });
  return {
    cookie,
    get,
    /** A page's words, without its tags. */
    read: async (path) => wordsOf(await (await get(path)).text()),
    /** Opens the live view. `text` grows as events come. */
    async live() {
      const { body } = await get('/live');
      const stream = { text: '', ended: undefined };
      const sink = new WritableStream({ write: (chunk) => void (stream.text += chunk) });
      stream.ended = body.pipeThrough(new TextDecoderStream()).pipeTo(sink);
      return stream;
    },
  };
}

export function wordsOf(markup) {
  return markup.replace(/<[^>]*>/g, ' ').replace(/\s+/g, ' ');
}

/** Says something that ends in one reply, and returns that. */
export function tells(speaker, text, ...expected) {
  speaker.says(text);
  return speaker.sees(...expected);
}

export function modelReads(playbook, environment, targets = [], vars = []) {
  return { action: 'run', playbook_alias: playbook, target_scope: { environment, targets }, extra_vars: vars };
}
