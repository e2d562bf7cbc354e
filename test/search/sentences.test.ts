import { expect, test } from 'vitest';
import { statementsOf } from '../../src-main/answer/statements.ts';

const LONG = 'This line is long enough that an editor might well have wrapped it';

test.for([
  [
    'sentences',
    'One is here. Two\nis wrapped.\n\nThree.',
    ['0 One is here.', '0 Two is wrapped.', '3 Three.'],
  ],
  ['titles and initials', 'Dr. A. Patel saw me. It hurt.', ['0 Dr. A. Patel saw me.', '0 It hurt.']],
  ['two initials', 'Ask Dr. J. R. Okoye. She knows.', ['0 Ask Dr. J. R. Okoye.', '0 She knows.']],
  [
    'a German date',
    'Bis 31. Juli im 3. Stock. Dann nicht.',
    ['0 Bis 31. Juli im 3. Stock.', '0 Dann nicht.'],
  ],
  ['a number at the end', 'It cost 31. Julia paid.', ['0 It cost 31.', '0 Julia paid.']],
  [
    'two long bullets',
    `${LONG}\nRead the rest`,
    [`0 ${LONG}\nRead the rest`, `0 ${LONG}`, '1 Read the rest'],
  ],
  ['a line wrapped before a name', `${LONG} in\nLeeds.`, [`0 ${LONG} in Leeds.`]],
  [
    'a lead-in',
    'I ran:\n\n\nGit one\nGit two\n\n\nIt worked.',
    ['0 I ran:\nGit one\nGit two', '7 It worked.'],
  ],
  ['a fragment under a heading', 'Wifi\n\nHunter2\n\nSteps', ['0 Wifi\nHunter2']],
  ['a list under a heading', 'Steps\n\nCall\nPay', ['0 Steps\nCall\nPay', '2 Call', '3 Pay']],
  [
    'a question',
    'Who pays?\nThe landlord does.',
    ['0 Who pays?\nThe landlord does.', '1 The landlord does.'],
  ],
  [
    'a table',
    'Who\tPrice\n\nApex\t950\nHarlow\t1840',
    ['2 Who: Apex, Price: 950', '3 Who: Harlow, Price: 1840'],
  ],
  ['rows without their header', 'Apex\t950\nHarlow\t1840', ['0 Apex, 950', '1 Harlow, 1840']],
])('what can be quoted of %s', ([, text, expected]) => {
  expect(statementsOf(text, ['Wifi', 'Steps']).map(({ line, text: quote }) => `${line} ${quote}`)).toEqual(
    expected,
  );
});
