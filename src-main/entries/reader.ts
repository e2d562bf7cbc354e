import { FileReader } from '../ingest/read-files.ts';
import { parentChannel } from '../runtime/parent.ts';
import { emit, serve } from '../runtime/rpc.ts';

const parent = parentChannel();
serve(parent, new FileReader((part) => emit(parent, part)));
