import type { Command } from 'commander';
import { register as demo } from './demo.js';
import { register as doctor } from './doctor.js';
import { coverage, improve, regrade } from './experiments.js';
import { register as init } from './init.js';
import { register as journal } from './journal.js';
import { register as list } from './list.js';
import { register as merge } from './merge.js';
import { register as plan } from './plan.js';
import { register as review } from './review.js';
import { register as run } from './run.js';
import { register as validate } from './validate.js';
import { register as view } from './view.js';

/** In the order of `--help`. */
export const COMMANDS: ((program: Command) => void)[] = [
  run,
  plan,
  validate,
  list,
  view,
  review,
  coverage,
  improve,
  regrade,
  merge,
  journal,
  init,
  doctor,
  demo,
];
