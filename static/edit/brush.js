// The cells that one point of a stroke sets, given the brush's width and the mirrors.

/** @import { Cell } from "../board/camera.js" */

/** @typedef {(x: number, y: number) => number[][]} Spread Given one cell of a stroke, returns all that it sets. Both are offsets from the stroke's origin. */

/**
 * @param {number} width An odd number of cells. The brush is round.
 * @param {number} copies 1, or with mirrors 2, 4 or 8. Hexagons have 12 for 8.
 * @param {Cell} centre The cell where the mirrors cross.
 * @param {Cell} origin
 * @param {boolean} [isHexagonal]
 * @returns {Spread}
 */
export function brushSpread(width, copies, centre, origin, isHexagonal = false) {
  const steps = Array.from({ length: width }, (_, at) => at - (width >> 1));
  const disc = steps
    .flatMap((x) => steps.map((y) => [x, y]))
    .filter(([x, y]) => x * x + y * y - (isHexagonal ? x * y : 0) <= (width / 2) ** 2);
  const [centreX, centreY] = [Number(centre.x - origin.x), Number(centre.y - origin.y)];
  return (pointX, pointY) =>
    disc.flatMap(([across, down]) => {
      const [x, y] = [pointX + across, pointY + down];
      if (copies === 1) return [[x, y]];
      return (isHexagonal ? mirroredHexagons : mirrored)(x - centreX, y - centreY)
        .slice(0, copies === 8 ? undefined : copies)
        .map(([x, y]) => [centreX + x, centreY + y]);
    });
}

/** @type {(x: number, y: number) => number[][]} */
const mirrored = (x, y) =>
  [
    [x, y],
    [y, x],
  ].flatMap(([x, y]) => [
    [x, y],
    [-x, y],
    [x, -y],
    [-x, -y],
  ]);

/** @type {(x: number, y: number) => number[][]} */
const mirroredHexagons = (x, y) =>
  [
    [x, y],
    [x - y, x],
    [-y, x - y],
  ].flatMap(([x, y]) => [
    [x, y],
    [y - x, y],
    [x - y, -y],
    [-x, -y],
  ]);
