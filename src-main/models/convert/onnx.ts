import { PbfWriter } from 'pbf';

/** ONNX's numbers for the types of elements. */
export const FLOAT = 1;
const INT8 = 3;
const INT64 = 7;

export interface Tensor {
  shape: number[];
  data: Float32Array | Int8Array | BigInt64Array;
}

/** A whole number is written as an integer, and any other as a float. */
type Attributes = Record<string, number>;

/** A field of a protocol buffer, under the number that onnx.proto gives it. A list is a message. */
type Field = [number, number | string | Uint8Array | { float: number } | Field[]];

function writeFields(fields: Field[], pbf: PbfWriter): void {
  for (const [tag, value] of fields) {
    if (typeof value === 'number') pbf.writeVarintField(tag, value);
    else if (typeof value === 'string') pbf.writeStringField(tag, value);
    else if (value instanceof Uint8Array) pbf.writeBytesField(tag, value);
    else if (Array.isArray(value)) pbf.writeMessage(tag, writeFields, value);
    else pbf.writeFloatField(tag, value.float);
  }
}

const GRAPH = { node: 1, name: 2, initializer: 5, input: 11, output: 12 };
const NODE = { input: 1, output: 2, operator: 4, attribute: 5, domain: 7 };
const ATTRIBUTE = { name: 1, float: 2, integer: 3, type: 20 };
const TENSOR = { dimension: 1, type: 2, name: 8, bytes: 9 };
const MODEL = { version: 1, graph: 7, operatorSet: 8 };
const OPERATOR_SETS = { '': 17, 'com.microsoft': 1 };

// prettier-ignore
const typed = (name: string, type: number): Field[] => [[1, name], [2, [[1, [[1, type]]]]]];

/** Builds an ONNX file. Each method that adds a value returns its name. */
export class OnnxGraph {
  private readonly fields: Field[] = [[GRAPH.name, 'model']];

  /** An input of whole numbers. */
  input(name: string): string {
    this.fields.push([GRAPH.input, typed(name, INT64)]);
    return name;
  }

  output(name: string, value: string): void {
    this.node('Identity', [value], {}, name);
    this.fields.push([GRAPH.output, typed(name, FLOAT)]);
  }

  constant({ shape, data }: Tensor): string {
    const name = `v${this.fields.length}`;
    const type = data instanceof Float32Array ? FLOAT : data instanceof Int8Array ? INT8 : INT64;
    const tensor: Field[] = [
      ...shape.map((size): Field => [TENSOR.dimension, size]),
      [TENSOR.type, type],
      [TENSOR.name, name],
      [TENSOR.bytes, new Uint8Array(data.buffer, data.byteOffset, data.byteLength)],
    ];
    this.fields.push([GRAPH.initializer, tensor]);
    return name;
  }

  /** One of ONNX Runtime's own operators is named as in `com.microsoft:Gelu`. */
  node(
    operator: string,
    inputs: string[],
    attributes: Attributes = {},
    name = `v${this.fields.length}`,
  ): string {
    const [type, domain = ''] = operator.split(':').reverse();
    const attribute = ([key, value]: [string, number]): Field => {
      const isWhole = Number.isInteger(value);
      const content: Field = isWhole ? [ATTRIBUTE.integer, value] : [ATTRIBUTE.float, { float: value }];
      return [NODE.attribute, [[ATTRIBUTE.name, key], content, [ATTRIBUTE.type, isWhole ? 2 : 1]]];
    };
    const node: Field[] = [
      ...inputs.map((input): Field => [NODE.input, input]),
      [NODE.output, name],
      [NODE.operator, type],
      ...Object.entries(attributes).map(attribute),
      [NODE.domain, domain],
    ];
    this.fields.push([GRAPH.node, node]);
    return name;
  }

  toBytes(): Uint8Array {
    // prettier-ignore
    const sets = Object.entries(OPERATOR_SETS).map(
      ([domain, version]): Field => [MODEL.operatorSet, [[1, domain], [2, version]]],
    );
    const pbf = new PbfWriter();
    writeFields([[MODEL.version, 8], [MODEL.graph, this.fields], ...sets], pbf);
    return pbf.finish();
  }
}
