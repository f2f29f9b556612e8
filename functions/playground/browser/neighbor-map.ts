import type { Nearword, ReplyOf } from '../../client/index.ts'
import { Card } from './card.ts'
import { hasFeature } from './connection.ts'
import { button, byId, element, redraw, svgElement } from './dom.ts'
import { circularOrder, placeLabels } from './map-layout.ts'

type Neighbor = ReplyOf<'neighbors'>['neighbors'][number]

const PIXELS_PER_NEIGHBOR = 26
const MAX_NEIGHBORS = 20
const RINGS = [1 / 3, 2 / 3, 1]

const card = new Card('neighbors', () => hasFeature('vectors'))
const map = byId('map')
const note = byId('map-note')
let arrange: (() => void) | undefined
// Arranging sets the map's height, which an observer may not do while it is being told of a change.
new ResizeObserver(() => requestAnimationFrame(() => arrange?.())).observe(map)

export function showNeighbors(word: string, onChoose: (word: string) => void) {
  void card.update(async (nearword) => {
    if (word === '') return clear('Type a word to see the words near it.')
    const limit = Math.min(MAX_NEIGHBORS, Math.ceil(map.clientWidth / PIXELS_PER_NEIGHBOR))
    const { neighbors, resolved, via } = await nearword.neighbors({ word, limit })
    if (resolved === null || neighbors.length === 0) return clear(`The model has no vector for “${word}”.`)
    draw(resolved, await likeBesideLike(nearword, neighbors), onChoose)
    const reading = via === 'exact' ? '' : `Read as “${resolved}” (${via}). `
    note.textContent = `${reading}Nearer the centre is closer in meaning. Alike words tend to lie together.`
  })
}

function clear(reason: string) {
  note.textContent = reason
  arrange = undefined
  map.replaceChildren()
  map.style.minHeight = ''
}

async function likeBesideLike(nearword: Nearword, neighbors: Neighbor[]): Promise<Neighbor[]> {
  const pairs = neighbors.flatMap((a, row) => neighbors.slice(0, row).map((b): [string, string] => [a.word, b.word]))
  const { results } = await nearword.similarities({ pairs })
  // Row r of the lower triangle starts at r(r - 1) / 2.
  const distance = (a: number, b: number): number =>
    a < b ? distance(b, a) : a === b ? 0 : 1 - (results[(a * (a - 1)) / 2 + b].similarity ?? 0)
  return circularOrder(neighbors.length, distance).map((index) => neighbors[index])
}

function draw(word: string, neighbors: Neighbor[], onChoose: (word: string) => void) {
  const similarities = neighbors.map(({ similarity }) => similarity)
  const nearest = Math.max(...similarities)
  const remoteness = similarities.map((value) => (nearest - value) / (nearest - Math.min(...similarities) || 1))

  const backdrop = svgElement('svg', { 'aria-hidden': 'true' })
  const centre = element('b', { className: 'node current', tabIndex: -1 }, word)
  const labels = neighbors.map(({ word, similarity }) =>
    button('node', () => onChoose(word), word, ' ', element('small', {}, similarity.toFixed(2))),
  )
  redraw(map, [backdrop, centre, ...labels], centre)

  arrange = () => {
    const sizes = labels.map((label, index) => ({ ...sizeOf(label), remoteness: remoteness[index] }))
    const boxes = placeLabels(map.clientWidth, sizeOf(centre), sizes)
    for (const [index, { x, y }] of boxes.entries()) {
      labels[index].style.transform = `translate(${x}px, ${y}px)`
      labels[index].style.setProperty('--nearness', String(1 - remoteness[index]))
    }
    const radius = Math.max(...boxes.map(({ x, y }) => Math.hypot(x, y)))
    map.style.minHeight = `${Math.ceil(2 * radius + centre.offsetHeight)}px`
    const { width, height } = sizeOf(map)
    backdrop.setAttribute('viewBox', `${-width / 2} ${-height / 2} ${width} ${height}`)
    backdrop.replaceChildren(
      ...RINGS.map((share) => svgElement('circle', { r: share * radius })),
      ...boxes.map(({ x, y }) => svgElement('line', { x2: x, y2: y })),
    )
  }
  arrange()
}

const sizeOf = (node: HTMLElement) => ({ width: node.offsetWidth, height: node.offsetHeight })
