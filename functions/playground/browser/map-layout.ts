export interface Size {
  width: number
  height: number
}

/** `x` and `y` are the box's centre, measured from the map's. */
export interface Box extends Size {
  x: number
  y: number
}

const GAP_PIXELS = 4
/** How far from the centre the nearest and the farthest label lie, where there is room. */
const RADIUS_PIXELS = { nearest: 45, farthest: 170 }
const STEP_PIXELS = 3
const ANGLES = 120
/** A step outward pushes out every later label too, so it costs more than a step round the circle. */
const OUTWARD_COST = 6

/** Orders items round a circle so that like sits beside like: each joins where it lengthens the tour least. */
export function circularOrder(count: number, distance: (a: number, b: number) => number): number[] {
  const tour: number[] = []
  for (let item = 0; item < count; item++) {
    const detours = tour.map((before, place) => {
      const after = tour[(place + 1) % tour.length]
      return distance(before, item) + distance(item, after) - distance(before, after)
    })
    tour.splice(detours.indexOf(Math.min(...detours)) + 1, 0, item)
  }
  return tour
}

/**
 * Places labels clockwise round `centre`, clear of one another, on a map of this width and any height. A label of greater
 * `remoteness` (0 to 1) always lies farther out: the nearest are placed first, and none goes inside an earlier one.
 */
export function placeLabels(mapWidth: number, centre: Size, labels: (Size & { remoteness: number })[]): Box[] {
  const taken = [{ ...centre, x: 0, y: 0 }]
  const boxes: Box[] = []
  let passed = 0
  for (const [index, label] of [...labels.entries()].sort(([, a], [, b]) => a.remoteness - b.remoteness)) {
    const { nearest, farthest } = RADIUS_PIXELS
    const radius = Math.max(passed + 1, nearest + (farthest - nearest) * label.remoteness)
    const fits = (box: Box) =>
      Math.abs(box.x) <= Math.max(0, mapWidth - box.width) / 2 && !taken.some((other) => touch(box, other))
    boxes[index] = nearestFreeSpot(label, radius, (2 * Math.PI * index) / labels.length, fits)
    taken.push(boxes[index])
    passed = Math.hypot(boxes[index].x, boxes[index].y)
  }
  return boxes
}

/** Searches outward from `radius`. There is always room straight above the others, so the search ends. */
function nearestFreeSpot({ width, height }: Size, radius: number, angle: number, fits: (box: Box) => boolean): Box {
  let best = { spot: { width, height, x: 0, y: 0 }, cost: Number.POSITIVE_INFINITY }
  for (let outward = 0; outward * OUTWARD_COST < best.cost; outward += STEP_PIXELS) {
    for (let step = 0; step < ANGLES; step++) {
      const tried = (2 * Math.PI * step) / ANGLES
      const cost = outward * OUTWARD_COST + radius * Math.acos(Math.cos(tried - angle))
      const spot = { width, height, x: Math.sin(tried) * (radius + outward), y: -Math.cos(tried) * (radius + outward) }
      if (cost < best.cost && fits(spot)) best = { spot, cost }
    }
  }
  return best.spot
}

const touch = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + GAP_PIXELS &&
  Math.abs(a.y - b.y) < (a.height + b.height) / 2 + GAP_PIXELS
