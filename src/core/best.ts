/** The best few of a stream of scores, best first. Of equals, the earlier stays ahead. */
export class Best {
  readonly items: Uint32Array;
  readonly scores: Float32Array;
  count = 0;

  constructor(private readonly room: number) {
    this.items = new Uint32Array(room + 1);
    this.scores = new Float32Array(room + 1);
  }

  offer(item: number, score: number): void {
    const { items, scores, room } = this;
    if (this.count === room && score <= scores[room - 1]!) return;
    let at = this.count;
    for (; at > 0 && scores[at - 1]! < score; at--) {
      items[at] = items[at - 1]!;
      scores[at] = scores[at - 1]!;
    }
    items[at] = item;
    scores[at] = score;
    if (this.count < room) this.count++;
  }
}
