import { html, nothing, type ReactiveControllerHost } from 'lit';
import type { NetworkResults } from '../../../jobs/network/results.ts';

export type Place = NonNullable<Awaited<ReturnType<NetworkResults['placeOf']>>>;

/** A press that moves less than this is a click. */
const LEAST_MOVE = 4;

/** The point of the layout that lies so far from a node in the frame. */
export const movedBy = ({ x, y, frame }: Place, across: number, down: number) => ({
  x: (x + across - frame.x) / frame.scale,
  y: (y + down - frame.y) / frame.scale,
});

/** Follows a node that is dragged. The page draws it with its links, so that it keeps up however large the network is. */
export class Dragging {
  /** It stays after the drop, until the picture has it in its new place. */
  private held?: { place: Place; across: number; down: number; isDropped?: boolean };
  /** Whether the last press was a drag, whose click is then no choice. */
  hasMoved = false;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly onDrop: (id: string, point: { x: number; y: number }) => void,
  ) {}

  /** The id of the node that the picture should leave out. */
  get lifted(): string | undefined {
    return this.held?.isDropped ? undefined : this.held?.place.id;
  }

  start(press: PointerEvent, finding: Promise<Place | undefined>): void {
    const target = press.currentTarget as HTMLElement;
    const drag = new AbortController();
    const follow = async ({ type, clientX, clientY }: PointerEvent) => {
      const across = clientX - press.clientX;
      const down = clientY - press.clientY;
      if (type !== 'pointermove') drag.abort();
      if (!(this.hasMoved ||= Math.hypot(across, down) >= LEAST_MOVE)) return;
      const place = await finding;
      this.held =
        place && type !== 'pointercancel' ? { place, across, down, isDropped: type === 'pointerup' } : undefined;
      if (this.held?.isDropped) this.onDrop(place!.id, movedBy(place!, across, down));
      this.host.requestUpdate();
    };
    // This keeps the press from panning the picture.
    press.preventDefault();
    target.focus({ preventScroll: true, focusVisible: false });
    target.setPointerCapture(press.pointerId);
    for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const)
      target.addEventListener(type, follow, { signal: drag.signal });
  }

  /** To be called when the picture is up to date. */
  settle(): void {
    if (this.held?.isDropped) this.held = undefined;
  }

  render() {
    if (!this.held) return nothing;
    const { place, across, down } = this.held;
    const x = place.x + across;
    const y = place.y + down;
    return html`<svg class="dragged" aria-hidden="true" style="color: ${place.color ?? 'var(--muted)'}">
      <path d=${place.neighbours.map((end) => `M${x} ${y}L${end.join(' ')}`).join('')}></path>
      <circle cx=${x} cy=${y} r=${place.radius + 2}></circle>
    </svg>`;
  }
}
