/** These share the default branch's cache, and GitHub lets them only read it unless the workflow says otherwise. */
const READ_ONLY_EVENTS = ['issue_comment', 'pull_request_target', 'workflow_run'];

export function mayWriteCache({ ACTIONS_CACHE_MODE: mode, GITHUB_EVENT_NAME: event = '' }: NodeJS.ProcessEnv): boolean {
  return mode ? !/^(?:read|none)$/i.test(mode.trim()) : !READ_ONLY_EVENTS.includes(event);
}
