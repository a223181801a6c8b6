// Copilot CLI's preToolUse hook. It waits for the ruling on the call that it is given, and denies if none comes.
const { readdirSync, readFileSync, unlinkSync } = require('node:fs');
const { join } = require('node:path');
const { isDeepStrictEqual } = require('node:util');

const POLL_MS = 10;
const deadline = Date.now() + 30_000;
const call = JSON.parse(readFileSync(0, 'utf8'));

function parsed(args) {
  try {
    return typeof args === 'string' ? JSON.parse(args) : args;
  } catch {
    return args;
  }
}

/** Deleting the file claims it, so that of two equal calls each gets one ruling. */
function claim(name) {
  try {
    const ruling = JSON.parse(readFileSync(join(__dirname, name), 'utf8'));
    const same = ruling.sessionId === call.sessionId && ruling.toolName === call.toolName;
    if (!same || !isDeepStrictEqual(parsed(ruling.toolArgs), parsed(call.toolArgs))) return undefined;
    unlinkSync(join(__dirname, name));
    return ruling;
  } catch {
    return undefined;
  }
}

function poll() {
  let ruling;
  for (const name of readdirSync(__dirname)) if (name.endsWith('.json')) ruling ??= claim(name);
  if (!ruling && Date.now() < deadline) return void setTimeout(poll, POLL_MS);
  const reason = 'This call is not available here. Go on without it.';
  console.log(JSON.stringify(ruling?.allow ? {} : { permissionDecision: 'deny', permissionDecisionReason: reason }));
}

poll();
