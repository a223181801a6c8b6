import type { Settings } from '../options/schema.js';
import type { Note } from '../record/run-record.js';
import type { Change } from './change.js';

/** What the checkout lacks of the change. */
export async function checkCheckout(change: Change, _settings: Settings): Promise<Note[]> {
  return change.unseen.map((path) => ({
    code: 'submodule-unseen',
    message: `The submodule ${path} changed and is not checked out, so no skill in it was evaluated. Check it out, as with \`submodules: true\`.`,
  }));
}
