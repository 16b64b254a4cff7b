import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { placeCallouts } from '../../src/draw/callouts.ts';
import { textWidth } from '../../src/draw/labels.ts';

const FRAME = { left: 0, top: 0, right: 400, bottom: 300 };
const dot = fc.record({ x: fc.nat(400), y: fc.nat(300), radius: fc.integer({ min: 3, max: 12 }) });

test('labels stay in the frame, clear of the dots and of each other, and the first dot has one', () => {
  const property = fc.property(fc.array(dot, { minLength: 1, maxLength: 60, size: 'max' }), (dots) => {
    const wanted = dots.map((own, at) => ({ dot: own, text: `Node ${at}`, strong: false }));
    const { texts } = placeCallouts(wanted, dots, FRAME);
    expect(texts[0].text).toBe('Node 0');
    const boxes = texts.map(({ text, x, y }) => ({ x, y: y - 4, half: textWidth(text) / 2 }));
    const gapTo = (box, { x, y }) =>
      Math.hypot(Math.max(0, Math.abs(box.x - x) - box.half), Math.max(0, Math.abs(box.y - y) - 6));
    const meet = (a, b) => a !== b && Math.abs(a.x - b.x) < a.half + b.half && Math.abs(a.y - b.y) < 12;
    const isFaulty = (box) =>
      Math.abs(box.x - 200) + box.half > 200.001 ||
      dots.some((own) => gapTo(box, own) < own.radius - 0.001) ||
      boxes.some((other) => meet(box, other));
    expect(boxes.filter(isFaulty)).toEqual([]);
  });
  fc.assert(property, { seed: 9, numRuns: 60 });
});
