export interface ModelFile {
  path: string;
  bytes: number;
  sha256: string;
}

/** All that Dowser needs to know to fetch, check and run a model. */
export interface ModelDescriptor {
  id: string;
  description: string;
  /** Below the model folder. For a model on the hub, its name there too. */
  folder: string;
  /** The commit on the hub; null for an imported model. */
  revision: string | null;
  files: ModelFile[];
  dtype: 'q8' | 'fp32';
  dimensions: number;
  maxTokens: number;
  pooling: 'mean' | 'cls';
  queryPrefix: string;
  passagePrefix: string;
  /** A passage whose cosine with the query is below this does not match it. */
  floor: number;
  englishOnly: boolean;
}

export const WEIGHTS_FILE = { q8: 'onnx/model_quantized.onnx', fp32: 'onnx/model.onnx' } as const;

const MINI_LM = {
  folder: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  dimensions: 384,
  maxTokens: 256,
  pooling: 'mean',
  queryPrefix: '',
  passagePrefix: '',
  floor: 0.22,
  englishOnly: true,
} as const;

const MINI_LM_FILES: ModelFile[] = [
  {
    path: 'config.json',
    bytes: 650,
    sha256: '7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7',
  },
  {
    path: 'tokenizer.json',
    bytes: 711661,
    sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
  },
  {
    path: 'tokenizer_config.json',
    bytes: 366,
    sha256: '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
  },
];

/** The models that Dowser is tested with. The first is the default. */
export const KNOWN_MODELS: readonly ModelDescriptor[] = [
  {
    ...MINI_LM,
    id: 'Xenova/all-MiniLM-L6-v2',
    description: 'English. Small and quick.',
    dtype: 'q8',
    files: [
      ...MINI_LM_FILES,
      {
        path: WEIGHTS_FILE.q8,
        bytes: 22972370,
        sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
      },
    ],
  },
  {
    ...MINI_LM,
    id: 'Xenova/all-MiniLM-L6-v2:fp32',
    description: 'English. The same model at full precision, and slower.',
    dtype: 'fp32',
    files: [
      ...MINI_LM_FILES,
      {
        path: WEIGHTS_FILE.fp32,
        bytes: 90387606,
        sha256: '759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e',
      },
    ],
  },
];

/** Equal for two models exactly when their vectors can be compared. */
export function fingerprint({ files, pooling, maxTokens, passagePrefix }: ModelDescriptor): string {
  return [...files.map((file) => file.sha256.slice(0, 16)), pooling, maxTokens, passagePrefix].join(' ');
}
