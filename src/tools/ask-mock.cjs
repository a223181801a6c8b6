// Runs in the sandbox in place of a mocked program. It knows where to ask, and none of the answers.
const { request } = require('node:http');

const [url, program, ...args] = process.argv.slice(2);

function fail(error) {
  console.error(`skill-evals: The mock of ${program} gave no answer: ${error.message}`);
  process.exitCode = 1;
}

async function print(response) {
  const { stdout, stderr, exit } = await require('node:stream/consumers').json(response);
  process.exitCode = exit;
  // A reader such as `head` may leave early.
  process.stdout.on('error', () => {}).write(stdout, 'latin1');
  process.stderr.on('error', () => {}).write(stderr, 'latin1');
}

request(url, { method: 'POST', agent: false }, (response) => print(response).catch(fail))
  .on('error', fail)
  .end(JSON.stringify({ program, args }));
