// A scripted model behind the pages with which each kind of self-hosted server describes itself.
import { scriptedModel } from '../support/cli.js';
import { call, type ModelRequest, type Script } from './model.js';

const listing = (...data: object[]) => ({ '/v1/models': { object: 'list', data } });

export const llamaCpp = ({ context = 32768, slots = 1, size = 1000 } = {}) => ({
  ...listing({ id: 'tiny.gguf', owned_by: 'llamacpp', created: Date.now(), meta: { n_ctx: context, size } }),
  '/props': { total_slots: slots },
});
export const ollama = ({ context = 32768 } = {}) => ({
  ...listing({ id: 'tiny:latest', owned_by: 'library' }, { id: 'big:70b', owned_by: 'library' }),
  '/api/version': { version: '0.24.0' },
  '/api/ps': { models: [{ name: 'tiny:latest', context_length: context }] },
});
export const vllm = ({ context = 32768, id = 'org/tiny' } = {}) =>
  listing({ id, owned_by: 'vllm', max_model_len: context });
/** As a hosted router or a company's proxy lists its models. */
export const anonymous = (ids = ['tiny']) => listing(...ids.map((id) => ({ id, owned_by: 'someone' })));

export const isToolCheck = ({ tools }: ModelRequest) => tools.includes('get_time');

export async function selfHosted(pages: object, script: Script, { callsTools = true } = {}) {
  const model = await scriptedModel((request) =>
    callsTools && isToolCheck(request) ? call('get_time', { city: 'Paris' }) : script(request),
  );
  Object.assign(model.pages, pages);
  return Object.assign(model, { keyless: { ANTHROPIC_BASE_URL: model.url } });
}
