/** The pairs of a map's boxes that overlap, or whose distances contradict their remoteness. The first box is the centre. */
export function misplaced(boxes) {
  const distance = ({ x, y }) => Math.hypot(x - boxes[0].x, y - boxes[0].y)
  const overlap = (a, b) =>
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2
  const contradict = (a, b) => a.remoteness < b.remoteness && distance(a) >= distance(b)
  return boxes.flatMap((a) => boxes.filter((b) => a !== b && (overlap(a, b) || contradict(a, b))).map((b) => [a, b]))
}
