import { frameOf } from './frame.js';
import type { Colors, Screen } from './paint.js';
import type { Progress } from './progress.js';

const FRAME_MS = 100;
/** The alternate screen, no cursor, and no wrapping in case the terminal narrows while a frame is on its way. */
const TAKE_SCREEN = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const GIVE_SCREEN_BACK = '\x1b[?7h\x1b[?25h\x1b[?1049l';

/**
 * Redraws the run's progress on the alternate screen. On the main one a terminal rewraps old frames when it is resized,
 * and scrolls them to where they cannot be erased.
 */
export class Dashboard {
  private readonly timer = setInterval(() => this.draw(), FRAME_MS).unref();
  private readonly held: string[] = [];
  private drawn = false;

  constructor(
    private readonly screen: Screen,
    private readonly progress: Progress,
    private readonly colors: Colors,
  ) {
    process.on('exit', this.close);
  }

  /** The frame shows the latest message, and all are printed when it closes. */
  print(text: string): void {
    this.held.push(`${text}\n`);
  }

  readonly close = (): void => {
    clearInterval(this.timer);
    process.off('exit', this.close);
    this.screen.write(`${this.drawn ? GIVE_SCREEN_BACK : ''}${this.held.join('')}`);
  };

  private draw(): void {
    const { screen, colors } = this;
    const size = { columns: screen.columns || 80, rows: screen.rows || 24 };
    const lines = frameOf(this.progress, { ...size, colors, now: Date.now(), message: this.held.at(-1) });
    // Lines are overwritten, not erased first, which would flicker.
    screen.write(`${this.drawn ? '' : TAKE_SCREEN}\x1b[H${lines.join('\x1b[K\r\n')}\x1b[J`);
    this.drawn = true;
  }
}
