import { describe, expect, test } from 'vitest';
import { dateFromFileName, readDate } from '../../src-main/extract/dates.ts';
import { day } from './support.ts';

const MARCH_4 = day(2024, 3, 4);

describe('dates in content', () => {
  // prettier-ignore
  test.each([
    '2024-03-04', '2024/3/4', '2024.03.04', '2024_03_04', '20240304', '4.3.2024', '04. 03. 2024', '4.3.24',
    '4 March 2024', '4th of March, 2024', '04-Mar-2024', '4-Mar-24', 'March 4, 2024', 'MAR. 4 2024',
    '[[Mar 4th, 2024]]', '[[2024-03-04]]', 'Monday, March 4th 2024', '<2024-03-04 Mon>', '<2024-03-04 Mon +1w>',
    '4. März 2024', '4 mars 2024', '4 de marzo de 2024', '2024年3月4日', '2024\u201103\u201104', '2024-Mar-04',
  ])('%s is a local day', (value) => expect(readDate(value)).toBe(MARCH_4));

  // prettier-ignore
  test.each([
    ['13/02/2024', day(2024, 2, 13)],
    ['02/13/2024', day(2024, 2, 13)],
    ['03/03/2024', day(2024, 3, 3)],
    ['March 2024', day(2024, 3, 1)],
    ['2024-03-04 14:30', day(2024, 3, 4, 14, 30)],
    ['[2024-03-04 Mon 14:30]', day(2024, 3, 4, 14, 30)],
    ['<2024-03-04 Mon 14:30-15:30>', day(2024, 3, 4, 14, 30)],
    ['March 4, 2024 2:30 PM', day(2024, 3, 4, 14, 30)],
    ['March 4, 2024 at 12:05 am', day(2024, 3, 4, 0, 5)],
    ['2024-03-04T14:30:05.250Z', Date.parse('2024-03-04T14:30:05.250Z')],
    ['2024-03-04T14:30:00-05:30', Date.parse('2024-03-04T20:00:00Z')],
    ['Mon, 4 Mar 2024 14:30:00 +0100', Date.parse('2024-03-04T13:30:00Z')],
    ['20240304T143000Z', Date.parse('2024-03-04T14:30:00Z')],
    ['202403041430', day(2024, 3, 4, 14, 30)],
    ['1709562600000', 1709562600000],
    ['1709562600', 1709562600000],
  ])('%s', (value, expected) => expect(readDate(value)).toBe(expected));

  test.each(['01/02/2024', '1-2-2024', '1/2/24 10:00'])('%s is ambiguous', (value) =>
    expect(readDate(value)).toBe('ambiguous'),
  );

  test.each(['soon', '2024-02-30', '2024-13-01', '31/31/2024', '42', '2024-03-04 25:00', '4 Marble 2024'])(
    '%s is no date',
    (value) => expect(readDate(value)).toBe('unreadable'),
  );
});

describe('dates in file names', () => {
  // prettier-ignore
  test.each([
    '/n/2024-03-04.md', '/n/journals/2024_03_04.md', '/n/daily.journal.2024.03.04.md', '/n/20240304.md',
    '/n/2024-03-04 Standup.MD', '/n/minutes 2024-3-4.docx', '/n/Mar 4th, 2024.md', '/n/4 March 2024.txt',
    '/n/04.03.2024.md', '/n/2024/03/04.md', '/n/2024/03-March/04 Monday.md', '/n/2024/03/04/standup.md',
    'C:\\n\\2024\\03\\04.md', '/n/2020/01/01/2024-03-04.md', '/n/2024年3月4日.md', '/n/meet.2024.03.04.plans.md',
  ])('%s', (path) => expect(dateFromFileName(path)).toBe(MARCH_4));

  test.each(['/n/202403041430 Idea.md', '/n/20240304143000-idea.org', '/n/20240304T143000--idea.md'])(
    '%s has a time too',
    (path) => expect(dateFromFileName(path)).toBe(day(2024, 3, 4, 14, 30)),
  );

  // prettier-ignore
  test.each([
    '/n/roof.md', '/n/2024 goals.md', '/n/v2024.03.04.md', '/n/release 1.2024.03.04.md', '/n/idea 2024.1.2.md',
    '/n/tool 1.2.2024.md', '/n/order 920240304.md', '/n/a20240304f.md', '/n/20241399.md', '/n/19011203.md',
    '/n/20240304-9f3a-4c1e-8b2d-0123456789ab.md', '/n/2005-match-ergonomics.md', '/n/01-02-2024.md',
    '/backup 2024-03-04/roof.md', '/n/CVE-2024-0304.md', '/n/2024-02-30.md',
  ])('%s has none', (path) => expect(dateFromFileName(path)).toBeNull());
});
