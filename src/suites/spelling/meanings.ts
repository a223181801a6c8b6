// What the keys of hand-written eval files mean. People vary the standard's names, and mostly in the same few ways.
import type { Settings } from '../../options/schema.js';

export type KeyMapping = Settings['keys'];

export type Meaning =
  | KeyMapping[string]
  /** Sentences that each describe a failure, even one that is worded as "does not". */
  | 'failures'
  /** Regular expressions or prose. Only each item's own text tells. */
  | 'patterns'
  | 'not_patterns'
  | 'manual'
  | 'files_exist'
  /** Skills that must not take the prompt. */
  | 'other_skills'
  /** Whatever is expected: a flag, a skill, prose, a list, or keys of its own. */
  | 'expected'
  /** An expectation that its key describes, such as `expected_tone` or `should_ask_first`. */
  | 'described'
  /** More of the case's keys. */
  | 'section'
  | 'messages'
  | 'follow_ups'
  | 'timeout_ms'
  /** A word that sorts cases, which may say that the skill stays out. */
  | 'category';

const YES = '(?:must|should|expect|expected|expects|required?)';
const NO =
  '(?:(?:must|should|expect|expected|does|do)_(?:not|never|no)|not(?:_expected)?|mustnt|shouldnt|forbid|forbidden|banned|prohibited|disallowed|unexpected|anti|negative|excluded)';
const ANSWER = '(?:(?:output|response|answer|text)_)?';
const LITERALS = '(?:contains?(?:_all)?|keywords|phrases|(?:sub)?strings|terms|text)';
const REGEX = '(?:regex(?:es|p|ps)?|match(?:es)?)(?:_patterns?)?';
const SENTENCES =
  '(?:assert(?:ion)?s|assertion|expectations?|checks|criteria|checklist|rubrics?|behaviou?rs?|requirements)';
const FIRE =
  '(?:trigger(?:ed|s)?|fires?|activat(?:e|ed|es|ion)|invo(?:ke|ked|cation)|load|(?:use|load|invoke|trigger)_skill)';
const TAKEN = '(?:invoked|triggered|activated|fired|loaded|selected|called|used)';
const SAID = '(?:repl(?:y|ies)|answers?|responses?|turns?|messages?|prompts?)';
const ASKED = '(?:prompt|request|query|input|message|question|task|instruction|says|utterance)';
const CASES =
  '(?:evals?|evaluations|(?:test)?cases|tests|scenarios|queries|prompts|tasks|questions|examples|phrases|set)';
const NOTE_ENDINGS =
  'notes?|comments?|descriptions?|desc|reasons?|reasoning|rationale|why|explanation|purpose|intent|summary|title|names?|labels?|ids?|slug|versions?|dates?|at|by|created|updated|reviewed|authors?|owner|license|meta|metadata|status|priority|difficulty|complexity|tier|lang|language|locale|sources?|refs?|links?|docs|tags|covers|coverage|focus|split|dimensions?|features?|capabilit(?:y|ies)|topics?|holdout|hash|schema|changelog';
const OF_PAST_RUNS =
  /(?:^|_)(?:baselines?|benchmarks?|actual|observed|results|without_skill|with_skill|last_run)(?:_|$)/;

/** How results are measured and added up, and not what is asked of a trial. */
export const OF_SCORING =
  /(?:^|_)(?:threshold|rate|score|scoring|weights?|(?:max|total)_points|model|tokens|duration|cost|latency|budget)$/;

/** The first row that matches a key, in snake case, gives its meaning. */
// biome-ignore format: a table reads best with one row to a line
const ROWS: [Meaning, string][] = [
  ['prompt', `(?:(?:user|input|test|task|eval|initial|example|trigger|sample)_)?${ASKED}(?:_text)?|user|ask|q|(?:prompt|task|query)_(?:file|path)|(?:用户|测试)?(?:输入|提示词?|请求|提问|问题|指令)|用户说?`],
  ['should_not_trigger', `(?:skill_)?(?:${NO}|no|non)_${FIRE}(?:_${CASES})?|negatives?(?:_${CASES})?|near_miss(?:es|_${CASES})?|不应该?触发`],
  ['should_trigger', `(?:skill_)?(?:${YES}|positive)_(?:skill_)?${FIRE}(?:_${CASES})?|triggers?|positives?(?:_${CASES})?|应该?触发`],
  ['expected_skill', `(?:${YES}|lead|primary|correct|winning)_(?:(?:selected|routed|activated|triggered)_)?skills?(?:_name)?|skills?_expected(?:_to_${FIRE})?|skills?_${TAKEN}|${TAKEN}_skills?|(?:${YES}_)?routes?_to`],
  ['other_skills', `(?:${NO}|near_miss|competing)_skills?|skills?_that_(?:${NO}_${FIRE}|should_stay_\\w+)`],
  ['skill', '(?:target_)?skills?(?:_name|_under_test)?'],
  ['id', '(?:eval|case|test|scenario)_id'],
  ['timeout', 'time_?out(?:_s|_secs?|_seconds)?'],
  ['timeout_ms', 'time_?out_(?:ms|millis|milliseconds)'],
  ['manual', `(?:manual|human)_(?:${SENTENCES}|review)`],
  ['must_not_contain', `${ANSWER}${NO}_${ANSWER}${LITERALS}|(?:output|response)_excludes`],
  ['must_not_match', `${ANSWER}${NO}_${ANSWER}${REGEX}|regex_not_match`],
  ['failures', `fails?_(?:if|when)|(?:fail|failure)_(?:${SENTENCES}|conditions|modes|signals|indicators)|red_flags|anti_?patterns|红线|失败(?:信号|条件|标准)`],
  ['not_patterns', `${NO}_${ANSWER}patterns?`],
  ['must_not', `${NO}(?:_(?:${SENTENCES}|do|actions))?|(?:must_|should_)?avoid|never|禁止(?:行为|事项)?|不应该?`],
  ['must_contain', `${ANSWER}${YES}_${ANSWER}${LITERALS}|${ANSWER}contains(?:_all)?`],
  ['must_match', `${ANSWER}(?:${YES}_)?${ANSWER}${REGEX}|regex_match`],
  ['patterns', `${YES}_${ANSWER}patterns?`],
  ['files_exist', `${YES}_(?:output_)?(?:files|artifacts)|files_(?:created|exist)|output_files`],
  ['expected_output', '(?:expected|ideal|reference|golden|gold|correct)_(?:output|response|answer|result|outcome)s?|ground_truth'],
  ['assertions', `(?:(?:${YES}|golden|success|pass|passing|acceptance|eval|evaluation|grading|quality|judge|llm|semantic|output|behaviou?ral|positive|key)_)?${SENTENCES}|must(?:_do|_find|_have)?|should(?:_do)?|pass_(?:if|when|conditions?)|success|acceptance|(?:期望|预期)(?:行为|输出|结果)?|(?:验收|通过)(?:标准|条件)|检查[点项]`],
  ['expected', 'expect(?:ed|s)?|then|verify|validation|verification'],
  ['context', '(?:(?:input|user|project|repo|prior|conversation|session|scenario|additional|setup)_)?context|given|background|situation|preconditions?|(?:initial|repo|project)_state|(?:input_)?(?:code|diff|data)|input_(?:content|document)|背景|上下文|(?:supplied|provided|given)_(?!.*(?:files?|tools|skills)$).+'],
  ['workspace', '(?:fixture|workspace|input|project|repo|seed)_(?:dir|directory|folder|path|root)|(?:(?:state|repo|project|workspace)_)?(?:fixture|scaffold)|workspace'],
  ['files', '(?:(?:input|context|fixture|setup|seed|workspace|test|attached)_)?files|(?:input|fixture)_file|fixtures|attachments'],
  ['setup', 'setup(?:_(?:commands?|script|cmd))?'],
  ['messages', '(?:user_)?messages|conversation|user_turns'],
  ['follow_ups', `(?:user_)?follow_?ups?(?:_(?:${SAID}|user_${SAID}|questions?))?|(?:next|later|second|subsequent|scripted)_(?:user_(?:${SAID})|repl(?:y|ies)|turns?|messages?|prompts?)|user_(?:repl(?:y|ies)|answers?|responses?)`],
  ['section', 'execution|grading|evaluation|inputs'],
  ['category', '(?:.*_)?(?:type|kind|category|class|polarity|group)'],
  ['evals', `(?:.*_)?${CASES}|items`],
  ['described', `(?:${YES}|${NO})(?:_.+)?|(?!skip|disabled|optional)[a-z_]+_(?:assertions|checks|criteria|expectations|expected)`],
  ['note', `(?:.*_)?(?:${NOTE_ENDINGS})|scenario|trap|persona|goal|assert|说明|备注|目的|场景`],
];
const TABLE = ROWS.map(([meaning, source]) => ({ meaning, pattern: new RegExp(`^(?:${source})$`) }));
const DESCRIBED = new RegExp(`^(?:${YES}|${NO})_`);
const found = new Map<string, Meaning | undefined>();

/** `expectedOutput`, `expected-output` and `Expected Output` are all `expected_output`. */
export function inSnakeCase(key: string): string {
  return key
    .trim()
    .replace(/(?<=[a-z])(?=[A-Z])|[\s-]+/g, '_')
    .toLowerCase();
}

function usualMeaningOf(key: string): Meaning | undefined {
  const name = inSnakeCase(key);
  if (/^[_$]|^x-|^\/\//.test(key)) return 'note';
  if (OF_SCORING.test(name) || /^required?_(?:env|secrets?|vars?|variables|mcp)/.test(name)) return undefined;
  if (OF_PAST_RUNS.test(name) && !/^expected_(?:results|.*with_skill)$/.test(name)) return 'note';
  const meaning = TABLE.find(({ pattern }) => pattern.test(name))?.meaning;
  // `expected_category` is an expectation, and `must_ask_questions` is no list of cases.
  return (meaning === 'category' || meaning === 'evals') && DESCRIBED.test(name) ? 'described' : meaning;
}

export function mappedMeaningOf(key: string, mapping: KeyMapping): Meaning | undefined {
  return Object.hasOwn(mapping, key) ? mapping[key] : undefined;
}

export function meaningOf(key: string, mapping: KeyMapping): Meaning | undefined {
  if (!found.has(key)) found.set(key, usualMeaningOf(key));
  return mappedMeaningOf(key, mapping) ?? found.get(key);
}

/** The end of a remedy: what to paste so that a key is read. */
export function linesToPaste(key: string, meaning: KeyMapping[string]): string {
  return `add to skill-evals.yaml:\nkeys:\n  ${/^[a-z][\w-]*$/i.test(key) ? key : JSON.stringify(key)}: ${meaning}`;
}
