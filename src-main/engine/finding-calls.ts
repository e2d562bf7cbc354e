import * as v from 'valibot';
import { FACET_KINDS, type FindingApi } from '../contract/finding-api.ts';
import { PageSchema, QueryText } from '../contract/request.ts';
import { Text, validate } from '../contract/validate.ts';
import { readAddress } from './library.ts';
import type { Read, Retrieval } from './retrieval.ts';

export function findingCalls(retrieval: Retrieval, read: Read): FindingApi {
  return {
    search: ((request) => retrieval.search(request)) as FindingApi['search'],
    related: ((request) => retrieval.related(request)) as FindingApi['related'],
    embed: (text) => retrieval.embed(text),

    readNote: async (path, part) => {
      const address = readAddress(path, part);
      return read((service) => service.readNote(address));
    },
    highlight: async (text, texts) => {
      const query = validate(QueryText, text, 'query');
      return read((service) => service.highlight(query, validate(v.array(Text), texts, 'texts')));
    },
    resolveLink: async (from, target) =>
      read((service) =>
        service.resolveLink(readAddress(from.path, from.part), validate(Text, target, 'the link')),
      ),
    facets: async (kind, text) => {
      const known = validate(
        v.picklist(FACET_KINDS, `must be one of ${FACET_KINDS.join(', ')}`),
        kind,
        'kind',
      );
      return read((service) => service.facets(known, validate(Text, text, 'text')));
    },
    propertyKeys: async (text) => read((service) => service.propertyKeys(validate(Text, text, 'text'))),
    propertyValues: async (key, text) =>
      read((service) => service.propertyValues(validate(Text, key, 'key'), validate(Text, text, 'text'))),
    incomingLinks: async ({ path, part }, page = {}) =>
      read((service) => service.incomingLinks(readAddress(path, part), validate(PageSchema, page))),
  };
}
