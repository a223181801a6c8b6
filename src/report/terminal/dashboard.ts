import { frameOf } from './frame.js';
import type { Colors, Screen } from './paint.js';
import type { Progress } from './progress.js';

const FRAME_MS = 100;
const ERASE_BELOW = '\r\x1b[J';
const ERASE_LINE_END = '\x1b[K';

/**
 * Redraws the run's progress below the cursor. The cursor rests above the frame, not after it: terminals differ in how
 * they rewrap lines on a resize, so the frame's height is then unknown, but it is still all below the cursor.
 */
export class Dashboard {
  private readonly timer: NodeJS.Timeout;
  private readonly draw: () => void;

  constructor(
    private readonly screen: Screen,
    progress: Progress,
    colors: Colors,
  ) {
    this.draw = (): void => {
      const canvas = { columns: screen.columns || 80, rows: screen.rows || 24, colors, now: Date.now() };
      const lines = frameOf(progress, canvas);
      // Lines are overwritten, not erased first, which would flicker. Wrapping is off in case of a resize on the way.
      const frame = lines.map((line) => `\r\n${line}${ERASE_LINE_END}`).join('');
      screen.write(`\x1b[?7l\r${ERASE_LINE_END}${frame}\x1b[J\x1b[${lines.length}A\r\x1b[?7h`);
    };
    this.timer = setInterval(this.draw, FRAME_MS).unref();
    this.draw();
  }

  /** Prints lines that stay, above the frame. */
  print(text: string): void {
    this.screen.write(`${ERASE_BELOW}${text}\n`);
    this.draw();
  }

  close(): void {
    clearInterval(this.timer);
    this.screen.write(ERASE_BELOW);
  }
}
