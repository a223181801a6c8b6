import fc from 'fast-check';

/** Every piece holds `zq`, by which a test finds it in the output. */
export const HOSTILE = [
  '@zq',
  ',@zq',
  '&#64;zq',
  '\\@zq',
  '@zq/team',
  'zq#12',
  '#12zq',
  'GH-12zq',
  ':zq:',
  '$zq$',
  'zq|zq',
  'zq\\|zq',
  'zq\\\\|zq',
  '![zq](https://zq.test/a.png)',
  '[zq](https://zq.test)',
  '[zq]: /a',
  '[^zq]',
  'https://zq.test',
  'www.zq.test',
  '(www.zq.test)',
  'zq@zq.test',
  '<https://zq.test>',
  '<img src=zq>',
  '<!--zq',
  '</details>zq',
  '</sub>zq',
  '</script><script>zq()</script>',
  '"><svg onload=zq()>',
  ']]>zq',
  '**zq**',
  '_zq_',
  '~~zq~~',
  '`zq',
  '``zq`',
  '`zq @zq`@zq',
  '\n```\n@zq',
  '\n~~~\nzq',
  '\n# zq',
  '\n> [!NOTE]\nzq',
  '\n---\nzq',
  '\n    zq',
  'zq\\',
  '##[error]zq',
  '#\u200d#[error]zq',
  '\n::error::zq',
  '\r  ::set-output::zq',
  '\u200b::error::zq',
  '\u2028::error::zq',
  '\x1b[31mzq',
  '\x1b]8;;https://zq.test\x07zq',
  '\x9b2Jzq',
  'zq\0',
  'zq\u202e',
  'zq\ud83d',
  'zq\uffff',
  'zq🎉',
];

const GLUE = ['', ' ', '\n', '`', '``', '\\', '|', ':', '#', '[', '(', ')', '!', '1.', '-', '+', '*', '"', "'", '\t'];

export const hostileText = fc
  .array(fc.oneof(fc.constantFrom(...HOSTILE), fc.constantFrom(...GLUE), fc.string({ unit: 'binary', maxLength: 3 })), {
    maxLength: 6,
  })
  .map((pieces) => pieces.join(''));

/** What a terminal or the Actions runner would act on. The runner's comparison skips invisible characters. */
export function commandsIn(output: string): string[] {
  return output.replace(/[\p{DI}\p{Cf}]/gu, '').match(/^\s*::|##\[|[^\P{Cc}\t\n]|[\u2028\u2029]/gmu) ?? [];
}
