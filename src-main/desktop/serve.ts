import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { Readable } from 'node:stream';
import type { EngineApi } from '../contract/engine-api.ts';
import { findImage, IMAGE_TYPES } from './images.ts';
import { LOCATIONS } from './locations.ts';
import { isInside, noteFile } from './note-files.ts';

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

function fromNotes(file: string, type: string): Response {
  return new Response(Readable.toWeb(createReadStream(file)) as ReadableStream, headers(type, NOTE_POLICY));
}

async function route(engine: EngineApi, url: URL): Promise<Response | null> {
  const note = url.searchParams.get('note') ?? '';
  if (url.pathname === '/note/pdf') {
    const file = await noteFile(engine, note);
    return extname(file).toLowerCase() === '.pdf' ? fromNotes(file, 'application/pdf') : null;
  }
  if (url.pathname === '/note/image') {
    const { folders } = await engine.settings();
    const file = await findImage(folders, note, url.searchParams.get('source') ?? '');
    return file ? fromNotes(file, IMAGE_TYPES[extname(file).toLowerCase()]) : null;
  }
  const file = join(LOCATIONS.page, decodeURIComponent(url.pathname));
  if (!isInside(LOCATIONS.page, file)) return null;
  return new Response(await readFile(file), headers(PAGE_TYPES[extname(file)], PAGE_POLICY));
}

/** Answers every request that the page makes. What it may not have looks like what is not there. */
export async function serve(engine: EngineApi, request: Request): Promise<Response> {
  const response = await route(engine, new URL(request.url)).catch(() => null);
  return response ?? new Response(null, { status: 404 });
}
