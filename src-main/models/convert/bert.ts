import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { FLOAT, OnnxGraph, type Tensor } from './onnx.ts';

interface Weights extends Tensor {
  data: Float32Array;
}

interface BertConfig {
  num_hidden_layers: number;
  num_attention_heads: number;
  layer_norm_eps: number;
}

/** Weights that are multiplied keep to seven bits: without VNNI, x86 adds their products in 16. */
const LARGEST = { multiplied: 63, lookedUp: 127 };
const ROWS_PER_TURN = 4096;

/** The tensors of a safetensors file, by their names without `bert.`. */
async function readWeights(path: string): Promise<Map<string, Weights>> {
  const file = await readFile(path);
  const start = 8 + Number(file.readBigUInt64LE());
  const header = JSON.parse(file.toString('utf8', 8, start)) as Record<
    string,
    { dtype?: string; shape: number[]; data_offsets: [number, number] }
  >;
  const weights = new Map<string, Weights>();
  for (const [name, { dtype, shape, data_offsets: offsets }] of Object.entries(header)) {
    if (dtype !== 'F32') continue;
    const at = file.byteOffset + start + offsets[0];
    // Older files do not align their tensors.
    const bytes = file.buffer.slice(at, at + offsets[1] - offsets[0]);
    weights.set(name.replace(/^bert\./, ''), { shape, data: new Float32Array(bytes) });
  }
  return weights;
}

/** Rounds each row to whole numbers, with a scale of its own. */
async function quantise({ shape: [rows, columns], data }: Weights, use: keyof typeof LARGEST) {
  const whole = new Int8Array(data.length);
  const scales = new Float32Array(rows);
  // MatMul takes its weights transposed.
  const [rowStep, columnStep] = use === 'multiplied' ? [1, rows] : [columns, 1];
  for (let row = 0; row < rows; row++) {
    if (row % ROWS_PER_TURN === 0) await nextTurn();
    const values = data.subarray(row * columns, (row + 1) * columns);
    scales[row] = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / LARGEST[use] || 1;
    for (let i = 0; i < columns; i++)
      whole[row * rowStep + i * columnStep] = Math.round(values[i] / scales[row]);
  }
  return { whole, scales, rows, columns };
}

/**
 * Makes an 8-bit ONNX model, the same bytes every time, of a BERT's safetensors file and the config.json beside it.
 * It reads one text at a time, unpadded.
 */
export async function convertBert(path: string): Promise<Uint8Array> {
  const config = JSON.parse(await readFile(join(dirname(path), 'config.json'), 'utf8')) as BertConfig;
  const weights = await readWeights(path);
  const graph = new OnnxGraph();
  const exact = (name: string): string => graph.constant(weights.get(name)!);
  const index = (value: bigint, shape: number[]): string =>
    graph.constant({ shape, data: BigInt64Array.of(value) });
  const add = (a: string, b: string): string => graph.node('Add', [a, b]);
  const norm = (x: string, name: string): string =>
    graph.node(
      'LayerNormalization',
      [x, exact(`${name}.LayerNorm.weight`), exact(`${name}.LayerNorm.bias`)],
      {
        epsilon: config.layer_norm_eps,
      },
    );
  const dense = async (x: string, name: string): Promise<string> => {
    const { whole, scales, rows, columns } = await quantise(weights.get(`${name}.weight`)!, 'multiplied');
    const matrix = graph.constant({ shape: [columns, rows], data: whole });
    const scale = graph.constant({ shape: [rows], data: scales });
    return graph.node('com.microsoft:DynamicQuantizeMatMul', [x, matrix, scale, '', exact(`${name}.bias`)]);
  };
  const exactDense = (x: string, name: string): string =>
    graph.node('Gemm', [x, exact(`${name}.weight`), exact(`${name}.bias`)], { transB: 1 });

  const ids = graph.input('input_ids');
  const words = await quantise(weights.get('embeddings.word_embeddings.weight')!, 'lookedUp');
  const table = graph.constant({ shape: [words.rows, words.columns], data: words.whole });
  const scales = graph.constant({ shape: [words.rows, 1], data: words.scales });
  const ofWords = graph.node('Mul', [
    graph.node('Cast', [graph.node('Gather', [table, ids])], { to: FLOAT }),
    graph.node('Gather', [scales, ids]),
  ]);
  const ofPlaces = graph.node('Slice', [
    exact('embeddings.position_embeddings.weight'),
    index(0n, [1]),
    graph.node('Shape', [ids], { start: 1 }),
  ]);
  const types = [exact('embeddings.token_type_embeddings.weight'), graph.input('token_type_ids')];
  let x = norm(add(add(ofWords, ofPlaces), graph.node('Gather', types)), 'embeddings');

  for (let i = 0; i < config.num_hidden_layers; i++) {
    const layer = `encoder.layer.${i}`;
    const projections: string[] = [];
    for (const name of ['query', 'key', 'value'])
      projections.push(await dense(x, `${layer}.attention.self.${name}`));
    const attended = graph.node('com.microsoft:MultiHeadAttention', projections, {
      num_heads: config.num_attention_heads,
    });
    x = norm(add(x, await dense(attended, `${layer}.attention.output.dense`)), `${layer}.attention.output`);
    const widened = graph.node('com.microsoft:Gelu', [await dense(x, `${layer}.intermediate.dense`)]);
    x = norm(add(x, await dense(widened, `${layer}.output.dense`)), `${layer}.output`);
  }

  if (weights.has('classifier.weight')) {
    const first = graph.node('Gather', [x, index(0n, [])], { axis: 1 });
    graph.output('logits', exactDense(graph.node('Tanh', [exactDense(first, 'pooler.dense')]), 'classifier'));
  } else graph.output('last_hidden_state', x);
  return graph.toBytes();
}
