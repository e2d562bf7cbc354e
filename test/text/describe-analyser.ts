// Prints what the analyser makes of some text and of every character, under whichever runtime runs it.
import { wordsOf } from '../../src-main/text/analyser.ts';

const characters: Record<number, string> = {};
for (let code = 0x80; code < 0x20000; code++) {
  const character = String.fromCodePoint(code);
  if (/[\p{Cn}\p{Cs}\p{Co}]/u.test(character)) continue;
  characters[code] = wordsOf(`x${character}x`)
    .map(({ term }) => term)
    .join(' ');
}
console.log(JSON.stringify({ terms: wordsOf(process.argv[2]).map(({ term }) => term), characters }));
