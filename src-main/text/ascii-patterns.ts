import { NON_ASCII } from './fold.ts';

const IN_ASCII: Record<string, string> = { L: 'A-Za-z', Lu: 'A-Z', Ll: 'a-z', N: '0-9', M: '' };

/**
 * A pattern with Unicode categories takes a millisecond or two to compile, and runs slowly. This gives the
 * form of it that suits a text. Each category must stand inside square brackets.
 */
export function withAsciiForm(source: string, flags = ''): (text: string) => RegExp {
  const ascii = new RegExp(
    source.replace(/\\p\{(\w+)\}/g, (_, category: string) => IN_ASCII[category]),
    flags,
  );
  let unicode: RegExp | undefined;
  return (text) => (NON_ASCII.test(text) ? (unicode ??= new RegExp(source, `${flags}u`)) : ascii);
}
