// Loaded before Gemini CLI. If it sees one of these variables, it takes itself for a GitHub workflow and starts commands
// with almost no others: not those of `pass-env`, nor the one that keeps mocks first. So only its commands get them.
const childProcess = require('node:child_process');
const { syncBuiltinESMExports } = require('node:module');

const hidden = {};
for (const name of ['GITHUB_SHA', 'SURFACE']) {
  if (name in process.env) hidden[name] = process.env[name];
  delete process.env[name];
}

if (Object.keys(hidden).length > 0) {
  const { spawn } = childProcess;
  const restored = (options) => ({ ...options, env: { ...hidden, ...(options?.env ?? process.env) } });
  childProcess.spawn = (file, args, options) =>
    Array.isArray(args) ? spawn(file, args, restored(options)) : spawn(file, restored(options ?? args));
  syncBuiltinESMExports();
}
