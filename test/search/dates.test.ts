import { expect, test } from 'vitest';
import { findPeriod, readPeriod } from '../../src-main/search/dates/dates.ts';
import { describePeriod } from '../../src-main/search/dates/periods.ts';

// A Wednesday.
const now = new Date(2025, 5, 18, 10);
const LAST_WEEK = 'from 9 June 2025 to 15 June 2025';

test.for([
  ['receipts from November 2019', 'from November 2019', 'in November 2019'],
  ['Nov 2019 receipts', 'Nov 2019', 'in November 2019'],
  ['what broke yesterday', 'yesterday', '17 June 2025'],
  ['standup last week', 'last week', LAST_WEEK],
  ['call 2 weeks ago', '2 weeks ago', 'from 2 June 2025 to 8 June 2025'],
  ['runs past 10 days', 'past 10 days', 'from 8 June 2025 to 18 June 2025'],
  ['dinner on Friday', 'on Friday', '13 June 2025'],
  ['hike last weekend', 'last weekend', 'from 14 June 2025 to 15 June 2025'],
  ['snow in December', 'in December', 'in December 2024'],
  ['tax in 2022', 'in 2022', 'in 2022'],
  ['rent since April 2024', 'since April 2024', 'on or after 1 April 2024'],
  ['photos before 2020', 'before 2020', 'before 1 January 2020'],
  ['log 2023-02-14', '2023-02-14', '14 February 2023'],
  ['Umzug im März 2021', 'im März 2021', 'in March 2021'],
  ['Arzt letzte Woche', 'letzte Woche', LAST_WEEK],
  ['réunion hier', 'hier', '17 June 2025'],
  ['voyage en août 2020', 'en août 2020', 'in August 2020'],
  ['cena la semana pasada', 'la semana pasada', LAST_WEEK],
  ['factura hace 3 días', 'hace 3 días', '15 June 2025'],
  ['поездка в марте 2021', 'в марте 2021', 'in March 2021'],
  ['2021年3月の散歩', '2021年3月', 'in March 2021'],
  ['去年的预算', '去年', 'in 2024'],
])('%s has a date', async ([text, said, period]) => {
  const found = await findPeriod(text, now);
  expect([text.slice(found.index, found.index + found.length), describePeriod(found.period)]).toEqual([
    said,
    period,
  ]);
});

test.for([
  'this may help',
  'protest march',
  'sun cream',
  'mars rover',
  'budget 2022',
  'boil for 20 minutes',
  'rest for 3 weeks',
  '1/2 cup of rice',
  'upgrade to 3.10.12',
  'release 2021.3',
  'was ist hier los',
  'written in 1066',
])('%s has none', async (text) => {
  expect(await findPeriod(text, now)).toBeNull();
});

test.for([
  ['0001', 'in 1'],
  ['15.3.2024', '15 March 2024'],
  ['3/25/2024', '25 March 2024'],
  ['last-month', 'in May 2025'],
  ['October', 'in October 2024'],
  ['vorgestern', '16 June 2025'],
  ['2020..2021-06', 'from 1 January 2020 to 30 June 2021'],
  ['31 February 2021', null],
  ['04/05/2024', null],
  ['the day the roof fell in March', null],
])('the filter value %s', async ([value, expected]) => {
  const period = await readPeriod(value, now);
  expect(period && describePeriod(period)).toBe(expected);
});
