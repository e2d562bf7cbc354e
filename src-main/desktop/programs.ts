import { open, readFile, stat, statfs } from 'node:fs/promises';
import { extname } from 'node:path';

/** The system opens these in a viewer or an editor. Office files with macros are not among them. */
const DOCUMENTS = new Set(
  [
    'md markdown mdown mkd mdx qmd rmd txt text log org org_archive rst rest csv tsv canvas ipynb json',
    'html htm xhtml mhtml mht pdf epub rtf doc docx xls xlsx ppt pps pptx ppsx odt odp ods odg pages numbers key',
    'eml emlx msg mbox mbx enex vcf vcard ics ical zip jex textpack bear2bk bearbk tar gz tgz 7z rar',
    'png jpg jpeg jpe jfif gif webp avif bmp svg heic heif tif tiff',
    'mp3 m4a aac wav flac ogg opus mp4 m4v mov mkv webm avi',
  ].flatMap((kind) => kind.split(' ').map((extension) => `.${extension}`)),
);

/** The first bytes of a script, an ELF, Mach-O or Windows binary, and a Linux launcher. */
const PROGRAM_STARTS = ['#!', '\x7fELF', '\xcf\xfa\xed\xfe', '\xca\xfe\xba\xbe', 'MZ\x90', '[Desktop Entry]'];

/** FAT, exFAT, NTFS, SMB and 9P, on which Linux shows every file as executable. */
const MODELESS_FILE_SYSTEMS = [
  0x4d44, 0x2011bab0, 0x5346544e, 0x7366746e, 0xff534d42, 0xfe534d42, 0x01021997,
];

async function startsLikeProgram(file: string): Promise<boolean> {
  const handle = await open(file);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(64));
    const start = buffer.toString('latin1', 0, bytesRead).trimStart();
    return PROGRAM_STARTS.some((magic) => start.startsWith(magic));
  } finally {
    await handle.close();
  }
}

/** Some Linux desktops run an executable file whatever its name; macOS and Windows go by the name. */
async function isMarkedExecutable(file: string): Promise<boolean> {
  if (process.platform !== 'linux' || ((await stat(file)).mode & 0o111) === 0) return false;
  return !MODELESS_FILE_SYSTEMS.includes((await statfs(file)).type);
}

/** The old Word and Excel formats have one extension, with macros or without. */
async function hasMacros(file: string): Promise<boolean> {
  return (
    /\.(doc|xls)$/i.test(file) && (await readFile(file)).includes(Buffer.from('_VBA_PROJECT', 'utf16le'))
  );
}

/** Whether the system might run this file when asked to open it. Links must be resolved already. */
export async function mightRun(file: string): Promise<boolean> {
  if (!DOCUMENTS.has(extname(file).toLowerCase())) return true;
  return (await isMarkedExecutable(file)) || (await startsLikeProgram(file)) || hasMacros(file);
}
