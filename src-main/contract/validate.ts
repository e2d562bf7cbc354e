import * as v from 'valibot';
import { DowserError } from './errors.ts';

function describe(issue: v.BaseIssue<unknown>, subject: string): string {
  const name = v.getDotPath(issue) ?? subject;
  if (issue.type !== 'strict_object') return `${name} ${issue.message}`;
  if (issue.expected === 'never') return `${name} is not a known option`;
  return issue.expected === 'Object' ? `${name} must be an object` : `${name} is required`;
}

/** Parses input from outside. The error names the field at fault, or `subject` for the whole. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
  subject = 'the request',
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  throw new DowserError('invalid-request', describe(result.issues[0], subject));
}

export function numberBetween(min: number, max: number): v.GenericSchema<number> {
  const message = `must be a number from ${min} to ${max}`;
  return v.pipe(v.number(message), v.minValue(min, message), v.maxValue(max, message));
}

export function wholeNumberBetween(min: number, max: number): v.GenericSchema<number> {
  const message = `must be a whole number from ${min} to ${max}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(min, message), v.maxValue(max, message));
}

export const Text = v.string('must be text');
export const Flag = v.boolean('must be true or false');
