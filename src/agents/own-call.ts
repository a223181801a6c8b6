/** Names a call that an agent makes by itself, and that a mock which is meant for its model must not answer. */
export const OWN_CALL_VARIABLE = 'SKILL_EVALS_OWN_CALL';
