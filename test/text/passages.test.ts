import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { KNOWN_MODELS } from '../../src-main/models/descriptors.ts';
import { cutPassages, modelInput } from '../../src-main/text/passages.ts';
import { hasModel, modelDir } from '../support/model.ts';
import { randomNumbers, SEED } from '../support/seed.ts';
import { paragraphs } from '../support/vault.ts';

const bodies = (text, headings = []) =>
  cutPassages(text, headings).map(({ start, end }) => text.slice(start, end));

test('passages start at headings, and carry the title and heading', () => {
  const text = `Walls\n\n${paragraphs(3)}\n\nRoof\n\n${paragraphs(40, 'The slates are loose')}`;
  const passages = cutPassages(text, [0, text.indexOf('Roof')]);
  expect(passages[1].start).toBe(text.indexOf('Roof'));
  expect(passages.map(({ heading }) => heading)).toEqual([
    'Walls',
    ...Array(passages.length - 1).fill('Roof'),
  ]);
  expect(modelInput('House', text, passages[2])).toMatch(/^House\nRoof\nThe slates/);
  expect(modelInput('House', text, passages[1])).toMatch(/^House\nRoof\n\nThe slates/);
});

test('a long section is cut between paragraphs', () => {
  const cut = bodies(paragraphs(100));
  expect(cut.length).toBeGreaterThan(3);
  for (const body of cut) expect(body).toMatch(/^An ordinary.*\d\.$/s);
});

test('a paragraph added at the top leaves most passages as they were', () => {
  const before = bodies(paragraphs(400));
  const after = new Set(bodies(`A new first paragraph, which is of some length.\n\n${paragraphs(400)}`));
  expect(before.filter((body) => !after.has(body)).length).toBeLessThanOrEqual(3);
});

test('no text is lost, repeated or cut inside a character', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('\n\n', '. ', '𠮷'.repeat(150), 'x'.repeat(900)),
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const text = pieces.join('');
      const cut = bodies(text);
      const visible = (any) => [...any].filter((character) => character > ' ').join('');
      expect(visible(cut.join(''))).toBe(visible(text));
      expect(cut.every((body) => body.isWellFormed())).toBe(true);
    }),
    { seed: SEED },
  );
});

test.skipIf(!hasModel)('passages fit the token limit of the model', async () => {
  const { AutoTokenizer } = await import('@huggingface/transformers');
  const [model] = KNOWN_MODELS;
  const tokenizer = await AutoTokenizer.from_pretrained(join(modelDir, model.folder));
  const random = randomNumbers();
  const samples = [
    paragraphs(200),
    'Immunohistochemistry confirmed phosphorylation of the glucocorticoid receptor. '.repeat(100),
    'const total = items.map((x) => x.price * 1.2).reduce((a, b) => a + b, 0);\n'.repeat(100),
    '下周一之前请把合同寄给律师。'.repeat(200),
    '어제 보고서를 제출했습니다. '.repeat(200),
    'Съешь ещё этих мягких французских булок. '.repeat(200),
    Array.from({ length: 500 }, () => random().toFixed(6)).join(' '),
  ];
  for (const text of samples) {
    const title = text.slice(5, 200);
    for (const passage of cutPassages(text, [0])) {
      expect(tokenizer.encode(modelInput(title, text, passage)).length).toBeLessThanOrEqual(model.maxTokens);
    }
  }
});
