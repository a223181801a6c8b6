import type { Dialect } from '../dialect.js';
import { amd } from './amd.js';
import { bmad } from './bmad.js';
import { dotnet } from './dotnet.js';
import { handWritten, handWrittenTriggers } from './hand-written.js';
import { nvidia } from './nvidia.js';
import { pipecatManifest } from './pipecat-manifest.js';
import { pipecatScenario } from './pipecat-scenario.js';
import { pmstack } from './pmstack.js';
import { standard } from './standard.js';
import { taskFolder } from './task-folder.js';
import { triggers } from './triggers.js';
import { vally } from './vally/vally.js';
import { waza, wazaTriggers } from './waza/waza.js';

/** The first that recognises a file reads it, so the narrower shapes come first. */
export const DIALECTS: Dialect[] = [
  vally,
  waza,
  wazaTriggers,
  dotnet,
  pmstack,
  amd,
  bmad,
  nvidia,
  triggers,
  standard,
  pipecatScenario,
  pipecatManifest,
  taskFolder,
  handWrittenTriggers,
  handWritten,
];
