import { mapStrings } from '../../basics/json.js';

/** Each trial's workspace has another path, so mocks and recordings have this in its place. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: it is the text that users write.
const PLACEHOLDER = '${TRIAL_WORKSPACE}';

export function withWorkspace<T>(value: T, workspace: string): T {
  return mapStrings(value, (text) => text.replaceAll(PLACEHOLDER, () => workspace));
}

export function withoutWorkspace<T>(value: T, workspace: string): T {
  return mapStrings(value, (text) => text.replaceAll(workspace, PLACEHOLDER));
}
