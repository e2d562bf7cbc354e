import { type ReactNode, type SubmitEvent, useState } from 'react';
import { AnswerServerSchema } from '../../src-main/contract/answer-server.ts';
import { validate } from '../../src-main/contract/validate.ts';
import { savePreferences, useLibrary } from '../library/store.ts';
import { messageOf } from '../shared/api.ts';
import { attempt } from '../ui/Toasts.tsx';
import { Row, Section, Warning } from './parts.tsx';

export function AnswersPage(): ReactNode {
  const server = useLibrary((library) => library.settings.answerServer);
  const [url, setUrl] = useState(server?.url ?? 'http://127.0.0.1:11434/v1');
  const [model, setModel] = useState(server?.model ?? '');
  const [apiKey, setApiKey] = useState(server?.apiKey ?? '');
  const [error, setError] = useState<string | null>(null);

  function save(event: SubmitEvent): void {
    event.preventDefault();
    try {
      const answerServer = validate(AnswerServerSchema, {
        url: url.trim(),
        model: model.trim(),
        apiKey: apiKey.trim() || undefined,
      });
      setError(null);
      void attempt(savePreferences({ answerServer }), 'Written answers are on');
    } catch (failure) {
      setError(
        messageOf(failure)
          .replace(/^url/, 'The address')
          .replace(/^model/, 'You')
          .replace(/^apiKey/, 'The key'),
      );
    }
  }

  return (
    <>
      <Section
        title="Answers"
        about="Ask quotes the sentences of your notes that answer a question, and says so when they hold no answer."
      >
        <div className="setting-card">
          <Row
            title={server ? 'Ask writes its answers' : 'Ask quotes your notes'}
            detail={
              server
                ? `With ${server.model}. If the server is down or slow, Ask quotes instead.`
                : 'Written answers are off.'
            }
          >
            {server && (
              <button
                type="button"
                className="button"
                onClick={() => attempt(savePreferences({ answerServer: null }))}
              >
                Turn off
              </button>
            )}
          </Row>
        </div>
      </Section>
      <Section
        title="Written answers"
        about="If you run Ollama, LM Studio or llama.cpp, Ask can have it write an answer from the same passages, with its citations checked. The server must be on this computer."
      >
        <form className="setting-form" onSubmit={save}>
          <label>
            Server address
            <input
              className="input"
              spellCheck={false}
              value={url}
              onChange={({ target }) => setUrl(target.value)}
            />
          </label>
          <label>
            Model name
            <input
              className="input"
              spellCheck={false}
              placeholder="llama3.2"
              value={model}
              onChange={({ target }) => setModel(target.value)}
            />
          </label>
          <label>
            API key, if the server wants one
            <input
              className="input"
              type="password"
              autoComplete="off"
              value={apiKey}
              onChange={({ target }) => setApiKey(target.value)}
            />
          </label>
          {error && <Warning>{error}</Warning>}
          <button type="submit" className="button primary">
            {server ? 'Save' : 'Turn on'}
          </button>
        </form>
      </Section>
    </>
  );
}
