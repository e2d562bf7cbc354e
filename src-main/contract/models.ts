export type ModelState = 'ready' | 'missing' | 'downloading' | 'corrupt' | 'crashed';

export interface ModelInfo {
  id: string;
  description: string;
  /** One model is chosen for `meaning`. The one for `answers` comes with it. */
  role: 'meaning' | 'answers';
  bytes: number;
  /** 0 for a model that gives no vectors. */
  dimensions: number;
  state: ModelState;
  /** Why the model is not ready. */
  message: string | null;
  /** How to mend that, in terms of the command line. */
  remedy: string | null;
  /** Whether it is the one chosen for meaning. */
  inUse: boolean;
  /** Brought by the user, and not one that Dowser is tested with. */
  imported: boolean;
}

/** How a model that Dowser does not know is to be run. */
export interface ImportOptions {
  pooling?: 'mean' | 'cls';
  queryPrefix?: string;
  passagePrefix?: string;
}

export interface ModelOffer {
  model: ModelInfo;
  /** The tags of the languages that call for it. */
  languages: string[];
}

export interface ModelsApi {
  models(): Promise<ModelInfo[]>;
  /** The multilingual model, if many notes are not in English and the user has never chosen a model. */
  modelOffer(): Promise<ModelOffer | null>;
  /** Downloads a model (by default the one in use, and the one for answers), or repairs it if a file is damaged. */
  installModel(id?: string): Promise<ModelInfo>;
  /** Chooses a model. Its vectors are built by the next `index`, or at once after `keepCurrent`. */
  useModel(id: string): Promise<ModelInfo>;
  importModel(folder: string, options?: ImportOptions): Promise<ModelInfo>;
}
