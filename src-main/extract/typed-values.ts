import type { Property, PropertyValue } from '../contract/note.ts';
import { dateValue, localDateValue } from './dates.ts';

interface Typed {
  type: Property['type'];
  value: PropertyValue;
}

/** With a leading zero or a plus it is a code or a phone number. `1,200` could be either of two numbers. */
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+|,\d\d?)?$/;
const GROUPED_BY_COMMAS = /^-?[1-9]\d{0,2}(?:(?:,\d{3})+\.\d+|(?:,\d{3}){2,})$/;
const GROUPED_BY_DOTS = /^-?[1-9]\d{0,2}(?:\.\d{3})+,\d+$/;
/** A double holds this many digits exactly. */
const MOST_DIGITS = 15;

function numberValue(text: string): number | null {
  let plain: string;
  if (PLAIN_NUMBER.test(text)) plain = text.replace(',', '.');
  else if (GROUPED_BY_COMMAS.test(text)) plain = text.replaceAll(',', '');
  else if (GROUPED_BY_DOTS.test(text)) plain = text.replaceAll('.', '').replace(',', '.');
  else return null;
  return plain.replace(/\D/g, '').length > MOST_DIGITS ? null : Number(plain);
}

function typed(key: string, text: string, isDateKey: boolean): Typed {
  if (/^(?:true|false)$/i.test(text)) return { type: 'boolean', value: text.length === 4 };
  if (/\d/.test(text)) {
    const date = dateValue(text, isDateKey);
    if (date !== null) return { type: 'date', value: date };
    const number = numberValue(text);
    // Version 3.10 is not 3.1.
    if (number !== null && (String(number) === text || !/version|release/i.test(key))) {
      return { type: 'number', value: number };
    }
  }
  return { type: 'text', value: text };
}

/** The type is the one that every item has, or else text. A key that names a date may hold a timestamp. */
export function typedProperty(
  key: string,
  texts: string[],
  { isList = false, isDateKey = false } = {},
): Property {
  const items = texts.map((text) => typed(key, text, isDateKey));
  const type = items.every((item) => item.type === items[0].type) ? items[0].type : 'text';
  const values = type === 'text' ? texts : items.map(({ value }) => value);
  const written = texts.join(', ');
  return {
    key,
    type,
    value: isList || values.length > 1 ? values : values[0],
    ...(written !== values.join(', ') && { written }),
  };
}

type Field = string | number | boolean | Date | null | undefined;

function fieldText(field: Field): string {
  if (field instanceof Date) return Number.isNaN(field.getTime()) ? '' : localDateValue(field.getTime());
  return String(field ?? '')
    .replace(/[\s\0]+/g, ' ')
    .trim()
    .toWellFormed();
}

/** A document's own fields, such as its author or its recipients, as properties. Empty ones are left out. */
export function fieldProperties(fields: Record<string, Field | Field[]>): Property[] {
  return Object.entries(fields).flatMap(([key, field]) => {
    const texts = [field].flat().map(fieldText).filter(Boolean);
    return texts.length > 0 ? typedProperty(key, texts, { isList: Array.isArray(field) }) : [];
  });
}
