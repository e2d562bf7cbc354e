import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { Readable } from 'node:stream';
import type { EngineApi } from '../contract/engine-api.ts';
import type { NoteAddress, NoteView } from '../contract/note.ts';
import { findImage, IMAGE_TYPES } from './images.ts';
import { isInCloud, localFile } from './local-files.ts';
import { LOCATIONS } from './locations.ts';
import { isInside } from './note-files.ts';

const PAGE_POLICY = [
  "default-src 'none'",
  // pdf.js decodes scanned pages in WebAssembly.
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** An SVG from a note folder stays a picture however it is loaded. */
const NOTE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";

const PAGE_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  ...IMAGE_TYPES,
};

function headers(type: string | undefined, policy: string): ResponseInit {
  return {
    headers: {
      'Content-Type': type ?? 'application/octet-stream',
      'Content-Security-Policy': policy,
      'X-Content-Type-Options': 'nosniff',
      'Cache-Control': 'no-store',
    },
  };
}

function fromFile(file: string, type: string): Response {
  return new Response(Readable.toWeb(createReadStream(file)) as ReadableStream, headers(type, NOTE_POLICY));
}

function fromBytes(bytes: Uint8Array, type: string): Response {
  return new Response(bytes, headers(type, NOTE_POLICY));
}

async function fromNote(engine: EngineApi, { path, part }: NoteView, type: string): Promise<Response> {
  const file = await localFile(engine, path);
  return part === null ? fromFile(file, type) : fromBytes((await engine.readPart(path, part)).bytes, type);
}

async function pdf(engine: EngineApi, { path, part }: NoteAddress): Promise<Response | null> {
  const note = await engine.readNote(path, part);
  return note.type === 'pdf' ? fromNote(engine, note, 'application/pdf') : null;
}

async function picture(
  engine: EngineApi,
  { path, part }: NoteAddress,
  page: number,
): Promise<Response | null> {
  const note = await engine.readNote(path, part);
  const type = IMAGE_TYPES[`.${note.type}`];
  if (type) return fromNote(engine, note, type);
  await localFile(engine, path);
  const { bytes, mediaType } = await engine.picture({ path, part }, page);
  return fromBytes(bytes, mediaType);
}

/** A picture that a note shows: a file near it, or else whatever the index knows by that name. */
async function image(engine: EngineApi, note: NoteAddress, source: string): Promise<Response | null> {
  const file = note.part === null && (await findImage((await engine.settings()).folders, note.path, source));
  if (file) return (await isInCloud(file)) ? null : fromFile(file, IMAGE_TYPES[extname(file).toLowerCase()]);
  const named = await engine.resolveLink(note, source);
  return named && picture(engine, named, 1);
}

async function route(engine: EngineApi, url: URL): Promise<Response | null> {
  const given = url.searchParams;
  const note = { path: given.get('note') ?? '', part: given.get('part') };
  if (url.pathname === '/note/pdf') return pdf(engine, note);
  if (url.pathname === '/note/picture') return picture(engine, note, Number(given.get('page')));
  if (url.pathname === '/note/image') return image(engine, note, given.get('source') ?? '');
  const file = join(LOCATIONS.page, decodeURIComponent(url.pathname));
  if (!isInside(LOCATIONS.page, file)) return null;
  return new Response(await readFile(file), headers(PAGE_TYPES[extname(file)], PAGE_POLICY));
}

/** Answers every request that the page makes. What it may not have looks like what is not there. */
export async function serve(engine: EngineApi, request: Request): Promise<Response> {
  const response = await route(engine, new URL(request.url)).catch(() => null);
  return response ?? new Response(null, { status: 404 });
}
