// Russian in Latin letters, and Latin names in Russian ones.
import { isRussian } from './morphology.js';

const pairs = (list: string): Map<string, string> =>
  new Map(list.split(' ').map((pair) => [pair.slice(0, pair.indexOf(':')), pair.slice(pair.indexOf(':') + 1)]));

const TO_CYRILLIC = pairs(
  "shch:щ sch:щ dzh:дж zh:ж kh:х ts:ц ch:ч sh:ш yu:ю ju:ю ya:я ja:я yo:е a:а b:б c:ц d:д e:е f:ф g:г h:х i:и j:й k:к l:л m:м n:н o:о p:п q:к r:р s:с t:т u:у v:в w:в x:кс z:з ':ь",
);
const TO_LATIN = pairs(
  'а:a б:b в:v г:g д:d е:e ж:j з:z и:i й:i к:k л:l м:m н:n о:o п:p р:r с:s т:t у:u ф:f х:h ц:k ч:kh ш:sh щ:sh ъ: ы:i ь: ю:u я:a',
);
const LATIN_PIECE = new RegExp(`${[...TO_CYRILLIC.keys()].join('|')}|y`, 'g');

/** The Russian words that this may spell. The soft sign is mostly left out, and `y` stands for three letters. */
export function inCyrillic(word: string): string[] {
  const spelt = word.replace(LATIN_PIECE, (piece, at: number) =>
    piece === 'y' ? (/[aeiou]/.test(word.charAt(at - 1)) ? 'й' : 'ы') : (TO_CYRILLIC.get(piece) ?? piece),
  );
  const variants = [spelt, spelt.replace(/(?<=[аео])и/g, 'й'), spelt.replace(/^ви/, 'вы'), spelt.replace('цк', 'тк')];
  return [...variants, `${spelt}ь`, spelt.replace(/л(?=[^аеиоуыюя])/, 'ль'), spelt.replace(/тся$|ца$/, 'ться')];
}

/** How a name sounds, so that «транскодер» meets "transcoder". A short one must have the same vowels too. */
export function soundsOf(forms: readonly string[]): string[] {
  return forms
    .filter((form) => form.startsWith('n:'))
    .map((form) => form.slice(2))
    .map((stem) =>
      isRussian(stem)
        ? stem.replaceAll('дж', 'j').replace(/[а-я]/g, (letter) => TO_LATIN.get(letter) ?? '')
        : stem
            .replace(/d?g(?=e)/g, 'j')
            .replace(/t?ch/g, 'kh')
            .replace(/ck|[cq]/g, 'k')
            .replaceAll('x', 'ks')
            .replaceAll('w', 'v')
            .replaceAll('ph', 'f'),
    )
    .flatMap((spelt) => {
      const sound = spelt.replace(/(?<=.)[aeiouy]+/g, '-').replace(/(.)\1|-$/g, '$1');
      return `s:${sound.replaceAll('-', '').length >= 4 ? sound : spelt.replace(/(?<=...)[aeiouy]$/, '')}`;
    });
}
