// Writes action.yml from the option schema and the Action's own inputs.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { stringify } from 'yaml';
import { z } from 'zod';
import { OUTPUTS, OWN_INPUTS } from '../src/action/inputs-and-outputs.js';
import { type OptionInfo, optionsIn } from '../src/options/option-list.js';

/** The runner passes a default as if the workflow had given it, and it would win over skill-evals.yaml. */
function optionInput({ description, choices, kind, fallback }: OptionInfo) {
  const sentences = [
    description,
    choices && `One of ${choices.map((choice) => `\`${choice}\``).join(', ')}.`,
    kind === 'list' && 'Separate several with commas or lines.',
    ['string', 'number', 'boolean'].includes(typeof fallback) && `The default is \`${fallback}\`.`,
  ];
  return { description: sentences.filter(Boolean).join(' ') };
}

function ownInput(name: string, schema: z.ZodType) {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: an expression for the runner
  const fallback = name === 'github-token' ? '${{ github.token }}' : z.parse(schema, undefined);
  return { description: schema.description, default: fallback === undefined ? undefined : String(fallback) };
}

export function actionYml(): string {
  const action = {
    name: 'skill-evals',
    description: 'Test agent skills on every pull request, with real agent CLIs, and fail the check on a regression.',
    branding: { icon: 'check-circle', color: 'purple' },
    inputs: Object.fromEntries([
      ...Object.entries(OWN_INPUTS).map(([name, schema]) => [name, ownInput(name, schema)]),
      ...optionsIn('input').map((option) => [option.name, optionInput(option)]),
    ]),
    outputs: Object.fromEntries(Object.entries(OUTPUTS).map(([name, description]) => [name, { description }])),
    runs: { using: 'node24', main: 'dist/action.js' },
  };
  return `# Written by scripts/action-yml.ts.\n${stringify(action, { lineWidth: 120 })}`;
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? '').href) {
  writeFileSync(new URL('../action.yml', import.meta.url), actionYml());
}
