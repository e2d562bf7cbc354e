/** A picture with a byte for each pixel, row by row. */
export interface Grey {
  data: Uint8Array;
  width: number;
  height: number;
}

export type Point = [x: number, y: number];

/** A rectangle at any angle. */
export interface Region {
  centre: Point;
  /** In radians, clockwise: the direction in which its length runs. */
  angle: number;
  length: number;
  height: number;
}

/** The point that lies so far along a region and so far down from its centre. */
export function pointIn({ centre: [x, y], angle }: Region, along: number, down: number): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x + along * cos - down * sin, y + along * sin + down * cos];
}

/** The reverse of `pointIn`. */
export function placeIn({ centre, angle }: Pick<Region, 'centre' | 'angle'>, [x, y]: Point): Point {
  const [cos, sin, dx, dy] = [Math.cos(angle), Math.sin(angle), x - centre[0], y - centre[1]];
  return [dx * cos + dy * sin, dy * cos - dx * sin];
}

export function contains(region: Region, point: Point): boolean {
  const [along, down] = placeIn(region, point);
  return Math.abs(along) <= region.length / 2 && Math.abs(down) <= region.height / 2;
}

export function cornersOf(region: Region): Point[] {
  return [-0.5, 0.5].flatMap((x) =>
    [-0.5, 0.5].map((y) => pointIn(region, x * region.length, y * region.height)),
  );
}

/** The least region at this angle that holds the points. */
export function regionAround(points: Point[], angle: number): Region {
  const axes: Region = { centre: [0, 0], angle, length: 0, height: 0 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const point of points) {
    const [x, y] = placeIn(axes, point);
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x),
      Math.max(bottom, y),
    ];
  }
  const centre = pointIn(axes, (left + right) / 2, (top + bottom) / 2);
  return { centre, angle, length: right - left, height: bottom - top };
}

export function scaled<R extends Region>(region: R, factor: number): R {
  const { centre, length, height } = region;
  return {
    ...region,
    centre: [centre[0] * factor, centre[1] * factor],
    length: length * factor,
    height: height * factor,
  };
}

/** The value that this share of the values lie below. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return Float64Array.from(values).sort()[Math.min(values.length - 1, Math.floor(values.length * share))];
}

/** A region as a level picture, `scale` times its size and `stretch` times as long again. Past the picture's edge, the edge is repeated. */
export function cutOut({ data, width, height }: Grey, region: Region, scale: number, stretch = 1): Grey {
  const [columns, rows] = [region.length * stretch, region.height].map((side) =>
    Math.max(1, Math.round(side * scale)),
  );
  // Several samples for each pixel, or shrinking would drop thin strokes.
  const samples = Math.min(4, Math.ceil(0.7 / scale));
  const step = 1 / scale / samples;
  const [stepX, stepY] = [Math.cos(region.angle), Math.sin(region.angle)].map(
    (part) => (part * step) / stretch,
  );
  const out = new Uint8Array(columns * rows);
  const sums = new Float32Array(columns);
  for (let row = 0; row < rows * samples; row++) {
    const start = pointIn(
      region,
      (step / stretch - region.length) / 2,
      (row + 0.5) * step - region.height / 2,
    );
    let x = start[0] - 0.5;
    let y = start[1] - 0.5;
    for (let column = 0; column < columns; column++) {
      for (let sample = 0; sample < samples; sample++, x += stepX, y += stepY) {
        const insideX = Math.max(0, Math.min(width - 1.001, x));
        const insideY = Math.max(0, Math.min(height - 1.001, y));
        const left = insideX | 0;
        const top = insideY | 0;
        const at = top * width + left;
        const above = data[at] + (data[at + 1] - data[at]) * (insideX - left);
        const below = data[at + width] + (data[at + width + 1] - data[at + width]) * (insideX - left);
        sums[column] += above + (below - above) * (insideY - top);
      }
    }
    if ((row + 1) % samples > 0) continue;
    const first = ((row + 1) / samples - 1) * columns;
    for (let column = 0; column < columns; column++) out[first + column] = sums[column] / samples ** 2 + 0.5;
    sums.fill(0);
  }
  return { data: out, width: columns, height: rows };
}

export function wholeOf({ width, height }: Grey): Region {
  return { centre: [width / 2, height / 2], angle: 0, length: width, height };
}

/** The darkest and the lightest value in each square tile and the eight around it. */
export function localExtremes({ data, width, height }: Grey, tile: number): { low: Grey; high: Grey } {
  const [columns, rows] = [Math.ceil(width / tile), Math.ceil(height / tile)];
  const [lows, highs] = [new Uint8Array(columns * rows).fill(255), new Uint8Array(columns * rows)];
  for (let y = 0; y < height; y++) {
    for (let column = 0, cell = Math.floor(y / tile) * columns; column < columns; column++, cell++) {
      let low = lows[cell];
      let high = highs[cell];
      const end = y * width + Math.min(width, (column + 1) * tile);
      for (let at = y * width + column * tile; at < end; at++) {
        if (data[at] < low) low = data[at];
        if (data[at] > high) high = data[at];
      }
      lows[cell] = low;
      highs[cell] = high;
    }
  }
  const [low, high] = [lows.slice(), highs.slice()];
  for (let row = 0; row < rows; row++) {
    for (let column = 0, cell = row * columns; column < columns; column++, cell++) {
      for (let y = Math.max(0, row - 1); y <= Math.min(rows - 1, row + 1); y++) {
        for (let x = Math.max(0, column - 1); x <= Math.min(columns - 1, column + 1); x++) {
          low[cell] = Math.min(low[cell], lows[y * columns + x]);
          high[cell] = Math.max(high[cell], highs[y * columns + x]);
        }
      }
    }
  }
  return {
    low: { data: low, width: columns, height: rows },
    high: { data: high, width: columns, height: rows },
  };
}
