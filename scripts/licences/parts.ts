// What is shipped that no package.json tells of: the insides of binaries and of ready-made bundles, fonts and models.
import { readFileSync } from 'node:fs';
import { licenceTexts, type Notice, standardNotice } from './notice.ts';

/** Code or data that was made elsewhere. Each such file must be matched by a row of PARTS. */
const NEEDS_A_PART =
  /\.(node|so(\.\d+)*|dylib|dll|exe|wasm|onnx|traineddata(\.gz)?|bcmap|pfb|[ot]tf|woff2?)$/;

const inFolder = (name: string, licence: string, folder: string): Notice => ({
  name,
  licence,
  texts: licenceTexts(folder),
});

const inFile = (name: string, licence: string, file: string): Notice => ({
  name,
  licence,
  texts: [readFileSync(file, 'utf8')],
});

const STANDARD = {
  Abseil: ['Apache-2.0', 'The Abseil Authors'],
  Ajv: ['MIT', 'Evgeny Poberezkin'],
  Brotli: ['MIT', 'the Brotli Authors'],
  cgif: ['MIT', 'Daniel Löbl'],
  'content-type': ['MIT', 'Douglas Christopher Wilson'],
  '@cfworker/json-schema': ['MIT', 'Jeremy Danyow'],
  Emscripten: ['MIT', 'the Emscripten authors'],
  Expat: ['MIT', 'Thai Open Source Software Center Ltd, Clark Cooper and the Expat maintainers'],
  'fast-uri': ['BSD-3-Clause', 'Gary Court and the Fastify team'],
  FreeType: ['FTL', 'The FreeType Project (www.freetype.org)'],
  GIFLIB: ['MIT', 'Eric S. Raymond'],
  GLib: ['LGPL-3.0-or-later', 'the GLib authors'],
  Highway: ['BSD-3-Clause', 'The Highway Project Authors'],
  ICU: ['Unicode-3.0', 'Unicode, Inc.'],
  'KaTeX fonts': ['OFL-1.1', 'Design Science, Inc. and Khan Academy'],
  Leptonica: ['Leptonica', 'Leptonica'],
  libde265: ['LGPL-3.0-or-later', 'struktur AG, Dirk Farin'],
  libexif: ['LGPL-3.0-or-later', 'the libexif authors'],
  libffi: ['MIT', 'Anthony Green, Red Hat, Inc. and others'],
  libimagequant: ['BSD-2-Clause', 'Jef Poskanzer, Greg Roelofs and Kornel Lesiński'],
  libjpeg: [
    'IJG',
    'Thomas G. Lane and Guido Vollbeding; based in part on the work of the Independent JPEG Group',
  ],
  'libjpeg-turbo and mozjpeg': ['IJG AND BSD-3-Clause AND Zlib', 'D. R. Commander, Mozilla and others'],
  libnsgif: ['MIT', 'Richard Wilson, Sean Fox and Michael Drake'],
  libpng: ['libpng-2.0', 'The PNG Reference Library Authors'],
  LibTIFF: ['libtiff', 'Sam Leffler and Silicon Graphics, Inc.'],
  libultrahdr: ['MIT', 'The Android Open Source Project'],
  libvips: ['LGPL-3.0-or-later', 'the libvips authors'],
  libwebp: ['BSD-3-Clause', 'Google Inc.'],
  'Little CMS': ['MIT', 'Marti Maria Saguer'],
  OpenJPEG: ['BSD-2-Clause', 'Université catholique de Louvain and others'],
  OpenLibm: ['MIT AND BSD-2-Clause AND ISC', 'The Julia Project and others'],
  'snap, the Snappy of Rust': ['BSD-3-Clause', 'The Snappy-Rust Authors'],
  Snowball: ['BSD-3-Clause', 'Martin Porter and Richard Boulton'],
  SQLite: ['blessing'],
  'SQLite3 Multiple Ciphers': ['MIT', 'Ulrich Telle'],
  Tesseract: ['Apache-2.0', 'Hewlett Packard Company and Google Inc.'],
  zlib: ['Zlib', 'Jean-loup Gailly and Mark Adler'],
} satisfies Record<string, [licence: string, holder?: string]>;

function standard(...names: (keyof typeof STANDARD)[]): Notice[] {
  return names.map((name) => standardNotice(name, STANDARD[name][0], STANDARD[name][1]));
}

const PICTURE_CODECS = ['Emscripten', 'libpng', 'LibTIFF', 'libwebp', 'zlib'] as const;

/** A row's pattern is matched with each shipped path. A bundled package counts as `node_modules/NAME/`. */
const PARTS: [RegExp, () => Notice[]][] = [
  // From ONNX Runtime's Python package of the same version: its npm package has no notices.
  [/bin\/napi-v6\/.*onnxruntime/, () => [inFile('ONNX Runtime', 'MIT', 'scripts/licences/onnxruntime.txt')]],
  [
    /\/(msvcp|vcruntime)140\w*\.dll$/,
    () => [
      {
        name: 'Microsoft Visual C++ runtime',
        licence: 'Microsoft Software License Terms',
        holder: 'Microsoft Corporation',
        texts: ['Distributable Code of Microsoft Visual Studio, shipped unchanged under its licence terms.'],
      },
    ],
  ],
  [/\/better-sqlite3\/prebuilds\//, () => standard('SQLite', 'SQLite3 Multiple Ciphers')],
  [/\/@napi-rs\/snappy-/, () => standard('snap, the Snappy of Rust')],
  // The package's own notice says all.
  [/\/(@napi-rs\/keyring|@parcel\/watcher|sqlite-vec)-/, () => []],
  [
    /\/@embedpdf\/pdfium\/.*\.wasm$/,
    () => [
      ...standard('Abseil', 'Emscripten', 'FreeType', 'ICU', 'libjpeg-turbo and mozjpeg', 'libpng'),
      ...standard('Little CMS', 'OpenJPEG', 'zlib'),
      inFile('Anti-Grain Geometry', 'see its text', 'scripts/licences/agg.txt'),
    ],
  ],
  [
    /\/tesseract\.js-core\/.*\.wasm$/,
    () => standard(...PICTURE_CODECS, 'GIFLIB', 'Leptonica', 'libjpeg', 'OpenLibm', 'Tesseract'),
  ],
  [
    /\/wasm-vips\/lib\/vips\.wasm$/,
    () => [
      ...standard('GLib', 'libexif', 'libvips'),
      ...standard(...PICTURE_CODECS, 'cgif', 'libimagequant', 'libjpeg-turbo and mozjpeg', 'libnsgif'),
      ...standard('Brotli', 'Expat', 'Highway', 'libffi', 'libultrahdr', 'Little CMS'),
    ],
  ],
  [
    /\/libheif-js\/libheif-wasm\/libheif\.wasm$/,
    () => [
      inFolder('libheif', 'LGPL-3.0-or-later', 'node_modules/libheif-js/libheif-wasm'),
      ...standard('Emscripten', 'libde265'),
    ],
  ],
  [/\/(snowball-stemmers|@orama\/stemmers)\//, () => standard('Snowball')],
  [
    /\/@modelcontextprotocol\/server\//,
    () => standard('Ajv', '@cfworker/json-schema', 'content-type', 'fast-uri'),
  ],
  [
    /\/@huggingface\/transformers\//,
    () => [
      inFolder('@huggingface/jinja', 'MIT', 'node_modules/@huggingface/jinja'),
      inFolder('@huggingface/tokenizers', 'Apache-2.0', 'node_modules/@huggingface/tokenizers'),
    ],
  ],
  [/\/opencc-js\//, () => [inFolder('OpenCC dictionaries', 'Apache-2.0', 'node_modules/opencc-js')]],
  [/\.bcmap$/, () => [inFolder('Adobe character maps', 'BSD-3-Clause', 'node_modules/pdfjs-dist/cmaps')]],
  [
    /\/pdfjs\/wasm\/(jbig2|openjpeg|qcms_bg)\.wasm$/,
    () => [
      inFolder(
        "PDF.js's JBIG2, JPEG 2000 and colour decoders",
        'see the texts',
        'node_modules/pdfjs-dist/wasm',
      ),
    ],
  ],
  [
    /\/pdfjs\/standard_fonts\/(Foxit|Liberation)/,
    () => [inFolder('Foxit and Liberation fonts', 'see the texts', 'node_modules/pdfjs-dist/standard_fonts')],
  ],
  [
    /\/inter-.*\.woff2$/,
    () => [inFolder('Inter font', 'OFL-1.1', 'node_modules/@fontsource-variable/inter')],
  ],
  [/\/KaTeX_/, () => standard('KaTeX fonts')],
  [/\/ocr\/eng\.traineddata/, () => [inFolder('tessdata_fast, English', 'Apache-2.0', 'resources/ocr')]],
  [
    /\/Xenova\/all-MiniLM-L6-v2\//,
    () => [
      standardNotice('all-MiniLM-L6-v2 model', 'Apache-2.0', 'Sentence Transformers; converted by Xenova'),
    ],
  ],
  [
    /\/cross-encoder\/ms-marco-MiniLM-L6-v2\//,
    () => [standardNotice('ms-marco-MiniLM-L6-v2 model', 'Apache-2.0', 'Sentence Transformers')],
  ],
];

/** The notices of all that these files hold. It fails for a binary, font or model of which nothing is known. */
export function partNotices(shipped: string[]): Notice[] {
  const paths = shipped.map((path) => `/${path.replaceAll('\\', '/')}`);
  const unknown = paths.filter(
    (path) => NEEDS_A_PART.test(path) && !PARTS.some(([files]) => files.test(path)),
  );
  if (unknown.length > 0) {
    throw new Error(
      `No licence notice covers these. Add them in scripts/licences/parts.ts:\n${unknown.join('\n')}`,
    );
  }
  return PARTS.filter(([files]) => paths.some((path) => files.test(path))).flatMap(([, notices]) =>
    notices(),
  );
}
