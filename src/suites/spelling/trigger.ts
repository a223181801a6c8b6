// The ways in which hand-written cases say whether a skill should fire, and which.
import { flag } from '../../files/values.js';
import { inSnakeCase, type Meaning } from './meanings.js';

export interface Routing {
  should_trigger?: boolean;
  expected_skill?: string | null;
}

/** What is known beside the value. */
export interface RoutingContext {
  /** The names of the repository's skills. */
  skills: ReadonlyMap<string, unknown>;
  folderNameOf(written: string): string;
  /** The names of the suite's own. */
  own: unknown[];
  /** The file's name says that it is about routing, so a bare `expected` is too. */
  isTriggerList: boolean;
}

export const TRIGGER_LIST = /(?:trigger|routing|activation|queries)[^/]*(?:\/[^/]+)?$/i;

const FIRES = /^(?:should_)?(?:trigger|fire|activate|invoke)(?:s|d|ed)?$/;
/** A bare "negative" is as often a case about bad input. */
const STAYS_OUT =
  /^(?:non?|(?:should_?|do_?)?not|negative|anti|dont)_?(?:trigger|activat|invo[ck]|fire)[a-z]*$|^trigger_negative$/;
/** As in a table's cell, where a sign may lead it and a remark may follow. */
const ANSWER =
  /^[^\p{L}]*(?:(yes|should(?:\s(?:trigger|fire))?)|no|should(?:\snot|n't)(?:\s(?:trigger|fire))?)\W*?(?:$|\s[(—–-]|[(—–:,])/iu;
const NO_SKILL = /^(?:none|null|no_skill)$/;
const SAYS_IT_STAYS_OUT =
  /^(?:(?:the |this )?(?:\S+ )?skill )?(?:should|does|must)(?: not|n['’]t) (?:trigger|activate|fire|be (?:triggered|activated|invoked|loaded))(?:\s*(?:$|[.,;:—–(-])| (?:the |this )?(?:\S+ )?skill\b)|^triggers?: *no\b/i;

function wordOf(value: unknown): string {
  return typeof value === 'string' && value.length < 100 ? inSnakeCase(value) : '';
}

function firesBy(word: string, isAboutRouting: boolean): boolean | undefined {
  if (STAYS_OUT.test(word) || (isAboutRouting && /^(?:negative|near_miss|skip|ignore)$/.test(word))) return false;
  return FIRES.test(word) || (isAboutRouting && word === 'positive') ? true : undefined;
}

/** Under any key but a flag's, "Yes, it can" may be what the agent should answer. */
function answerIn(value: unknown, isFlag: boolean): boolean | undefined {
  const [said = '', yes] = (typeof value === 'string' && ANSWER.exec(value.slice(0, 100))) || [];
  return said && (isFlag || /should/i.test(said)) ? yes !== undefined : flag.safeParse(value).data;
}

function skillIn(value: unknown, { skills, own, folderNameOf }: RoutingContext): Routing | undefined {
  const names = [value].flat();
  if (value === null || names.length === 0 || NO_SKILL.test(wordOf(value))) return { expected_skill: null };
  // Of several skills that should all fire, routing can show only the suite's own.
  const ours = names.map((name) => (typeof name === 'string' ? folderNameOf(name) : name));
  // A skill may be listed with a command that leads to it.
  const present = ours.filter((name) => skills.has(String(name)));
  const isAliased = present.length === 1 && names.every((name) => /^\/|:/.test(String(name)));
  const name = ours.length === 1 ? ours[0] : isAliased ? present[0] : ours.find((each) => own.includes(each));
  return typeof name === 'string' ? { expected_skill: name } : undefined;
}

/** What a key's value says of routing. Undefined where it says nothing of it, or nothing clear. */
export function routingIn(meaning: Meaning, value: unknown, context: RoutingContext): Routing | undefined {
  const word = wordOf(value);
  const isFlag = meaning === 'should_trigger' || meaning === 'should_not_trigger';
  if (meaning === 'expected_skill') return skillIn(value, context);
  if (meaning === 'category') {
    const fires = firesBy(word, context.isTriggerList);
    // A case of the kind "trigger" tests triggering, either way.
    return fires === undefined || (fires && !/^(?:should|positive)/.test(word)) ? undefined : { should_trigger: fires };
  }
  const isAboutRouting = isFlag || context.isTriggerList;
  const fires = (isAboutRouting ? answerIn(value, isFlag) : undefined) ?? firesBy(word, isAboutRouting);
  if (fires !== undefined) return { should_trigger: fires !== (meaning === 'should_not_trigger') };
  if (meaning === 'should_not_trigger') return undefined;
  const isSkill = (name: unknown): boolean => typeof name === 'string' && context.skills.has(name);
  const isName = context.isTriggerList && (value === null || (typeof value === 'string' && /^[\w:-]+$/.test(value)));
  const names = [value].flat();
  return isName || (names.length > 0 && names.every(isSkill)) ? skillIn(value, context) : undefined;
}

/** Whether an expected output opens by saying that the skill is not to fire. */
export function saysItStaysOut(expected: unknown): boolean {
  return typeof expected === 'string' && SAYS_IT_STAYS_OUT.test(expected.trim());
}
