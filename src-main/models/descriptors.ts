import type { PinnedFile } from './pinned-files.ts';

/** All that Dowser needs to know to fetch and check a model. */
export interface ModelSource {
  id: string;
  description: string;
  /** Below the model folder. For a model on the hub, its name there too. */
  folder: string;
  /** The commit on the hub; null for an imported model. */
  revision: string | null;
  files: PinnedFile[];
}

/** A model that turns text into vectors, and how to run it. */
export interface ModelDescriptor extends ModelSource {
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

/** The 8-bit export in Sentence Transformers' own repositories. It runs on any processor. */
const PUBLISHED_WEIGHTS = 'onnx/model_quint8_avx2.onnx';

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

const MINI_LM_FILES: PinnedFile[] = [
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

export const MULTILINGUAL_MODEL: ModelDescriptor = {
  id: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  description:
    'About 50 languages, and a question in one finds notes in another. Slower, and weaker in English.',
  folder: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  revision: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
  dtype: 'q8',
  dimensions: 384,
  // It takes 512, but was trained on no more than this.
  maxTokens: 128,
  pooling: 'mean',
  queryPrefix: '',
  passagePrefix: '',
  floor: 0.28,
  englishOnly: false,
  files: [
    {
      path: 'config.json',
      bytes: 645,
      sha256: '6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e',
    },
    {
      path: 'tokenizer.json',
      bytes: 9081518,
      sha256: '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8',
    },
    {
      path: 'tokenizer_config.json',
      bytes: 526,
      sha256: '5036ea374ffedd706e3bef33e2e0d6953cb868ef8a490e76e32ba0faa37a6b9b',
    },
    {
      path: PUBLISHED_WEIGHTS,
      bytes: 118453870,
      sha256: '98a01d88b7de996cdea58c32ca71208c09968d143798814b2ea09d3439dc334f',
      standIn: {
        bytes: 119460195,
        sha256: '3bd5113e5823b85ede3ece61b4e6d4bbee652712905a443b8844800b55fa6d5c',
        source: {
          path: 'model.safetensors',
          bytes: 470641600,
          sha256: 'eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b',
        },
      },
    },
  ],
};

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
  MULTILINGUAL_MODEL,
];

/** A cross-encoder: it reads a question and a text together, in English, and scores how well they fit. */
export const PAIR_MODEL: ModelSource = {
  id: 'cross-encoder/ms-marco-MiniLM-L6-v2',
  description: 'English. Judges answers for Ask, and notes for a careful search.',
  folder: 'cross-encoder/ms-marco-MiniLM-L6-v2',
  revision: '233902d25c440f23af6f7d6e94d2946bac0bee0a',
  files: [
    {
      path: 'config.json',
      bytes: 794,
      sha256: '380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc',
    },
    {
      path: 'tokenizer.json',
      bytes: 711396,
      sha256: 'd241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66',
    },
    {
      path: 'tokenizer_config.json',
      bytes: 1330,
      sha256: 'a5c2e5a7b1a29a0702cd28c08a399b5ecc110c263009d17f7e3b415f25905fd8',
    },
    {
      path: PUBLISHED_WEIGHTS,
      bytes: 23200716,
      sha256: 'c80a8b34256ea453093d612e3ac48d3d965a0c0a48c7906709af8b8e28461bf9',
      standIn: {
        bytes: 24055096,
        sha256: '67ae15963a4fe433b8ec1da2c2fdbc25a72ca61337aa09dde02a2d7e1a5fc1dc',
        source: {
          path: 'model.safetensors',
          bytes: 90870598,
          sha256: '821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae',
        },
      },
    },
  ],
};

/** Those that the packages include. */
export const BUNDLED_MODELS: readonly ModelSource[] = [KNOWN_MODELS[0], PAIR_MODEL];

/** Equal for two models exactly when their vectors can be compared. */
export function fingerprint({ files, pooling, maxTokens, passagePrefix }: ModelDescriptor): string {
  return [...files.map((file) => file.sha256.slice(0, 16)), pooling, maxTokens, passagePrefix].join(' ');
}
