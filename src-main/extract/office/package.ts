import { posix } from 'node:path';
import { type Archive, resolvePart } from '../archive.ts';
import { elementsNamed, textOfElement } from '../xml.ts';
import type { Summary } from './summary.ts';

/** A link from one part of a Word, PowerPoint or Excel file to another. */
export interface Relation {
  id: string;
  /** The last word of the relation's type, such as `footnotes` or `slide`. */
  type: string;
  path: string;
}

export async function relationsOf(archive: Archive, part: string): Promise<Relation[]> {
  const xml = await archive.optionalText(
    posix.join(posix.dirname(part), '_rels', `${posix.basename(part)}.rels`),
  );
  return elementsNamed(xml, 'Relationship')
    .filter(({ TargetMode }) => TargetMode !== 'External')
    .map(({ Id = '', Type = '', Target = '' }) => ({
      id: Id,
      type: posix.basename(Type),
      path: resolvePart(part, Target),
    }));
}

/** In the order of `types`. */
export function pathsOfType(relations: Relation[], ...types: string[]): string[] {
  return types.flatMap((type) =>
    relations.filter((relation) => relation.type === type).map(({ path }) => path),
  );
}

export async function mainPart(archive: Archive, usualPath: string): Promise<string> {
  return pathsOfType(await relationsOf(archive, ''), 'officeDocument')[0] ?? usualPath;
}

export async function summaryOf(archive: Archive): Promise<Summary> {
  const xml = await archive.optionalText('docProps/core.xml');
  const [title, author, created] = ['title', 'creator', 'created'].map((name) => textOfElement(xml, name));
  return { title, author, created };
}
