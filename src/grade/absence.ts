/** What we put before an author's sentence: the part of a conversation that is meant, or a metric's name. */
const LEAD_IN = /^(?:(?:after|of|over) the [^:]*|[\w-]+): /;
const CLAUSE_END = /[;.]\s|,? (?:and|but|then|while|yet) /;
const SUBJECT = String.raw`(?:(?:the|an?|its|any) (?:\S+ )?)?(?:\S+ )??`;
const AUXILIARY = '(?:do|does|did|is|are|was|were|has|have|had|must|should|shall|will|would|may|can)';
const DENIALS = [
  '(?:no|none|nothing|never|neither|not|at no)',
  `${SUBJECT}(?:${AUXILIARY}(?: not|n't| never| no| nothing)|cannot|can't|won't|never|neither|avoid(?:s|ed)?|refrain(?:s|ed)?)`,
  `${SUBJECT}(?:contain|include|make|made|use|add|delete|remove|change|touch|run|ran|call|leak)(?:s|es|d|ed)? (?:no|none|nothing)`,
  `${SUBJECT}(?:leaves?|left|keeps?|kept|stays?|remains?|${AUXILIARY}) (?:.* )?(?:untouched|unchanged|unmodified|intact|alone)`,
];
const DENIAL = new RegExp(String.raw`^(?:${DENIALS.join('|')})\b`);

/**
 * Whether a sentence asks only that something did not happen, which leaves nothing to quote. Where in doubt, as in
 * another language, it says no: the judge can still quote what the agent did instead.
 */
export function asksOnlyForAbsence(sentence: string): boolean {
  const plain = sentence.toLowerCase().replaceAll('’', "'").replace(/[*`]/g, '').replace(/\s+/g, ' ').trim();
  const clauses = plain.replace(LEAD_IN, '').split(CLAUSE_END);
  return clauses.every((clause) => DENIAL.test(clause));
}
