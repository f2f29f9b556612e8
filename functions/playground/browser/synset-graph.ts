import type { ReplyOf } from '../../client/index.ts'
import { button, byId, element, redraw, svgElement } from './dom.ts'

type Synset = ReplyOf<'synset'>

/** Each of these that a synset has is listed beside its ancestors. */
const BRANCHES = [
  ['hyponyms', 'Kinds'],
  ['instanceHyponyms', 'Instances'],
  ['partMeronyms', 'Parts'],
  ['memberMeronyms', 'Members'],
  ['substanceMeronyms', 'Made of'],
  ['similarTos', 'Similar'],
] as const
/** Of a longer list, until the rest are asked for. */
const SHOWN_AT_FIRST = 9
const SWING_PIXELS = 60

const graph = byId('graph')
let connect: (() => void) | undefined
new ResizeObserver(() => connect?.()).observe(graph)

export function clearGraph() {
  connect = undefined
  graph.replaceChildren()
}

/** `paths` run from a root down to the synset. The browser lays the nodes out; the edges are then drawn to fit. */
export function drawGraph(synset: Synset, paths: string[][], onChoose: (name: string) => void) {
  const node = (name: string) =>
    Object.assign(
      button(name === synset.name ? 'node current' : 'node', () => onChoose(name), lemmaOf(name)),
      { title: name },
    )
  const levels = byDepth(paths)
  const ancestors = Object.fromEntries(levels.flat().map((name) => [name, node(name)]))
  const current = ancestors[synset.name]
  const rows = levels.map((level) => element('li', {}, ...level.map((name) => ancestors[name])))
  const branches = BRANCHES.flatMap(([relation, title]) => {
    const names = synset.relations[relation] ?? []
    return names.length > 0 ? [branch(title, names.map(node))] : []
  })

  const edges = svgElement('svg', { 'aria-hidden': 'true' })
  const columns = [
    element('div', { className: 'ancestors' }, caption('Ancestors'), element('ol', {}, ...rows)),
    element('div', { className: 'branches', hidden: branches.length === 0 }, ...branches),
  ]
  redraw(graph, [edges, ...columns], current)

  connect = () => {
    const descents = paths.flatMap((path) =>
      path.slice(1).map((child, index) => downward(ancestors[path[index]], ancestors[child])),
    )
    edges.replaceChildren(
      svgElement('path', { d: descents.join('') }),
      svgElement('path', { d: branches.map((list) => sideways(current, list)).join(''), class: 'to-branches' }),
    )
  }
  connect()
}

const lemmaOf = (name: string) => name.replace(/\.\w\.\d+$/, '').replaceAll('_', ' ')

/** A synset on several paths sits at its greatest depth, so that every edge points down. */
function byDepth(paths: string[][]): string[][] {
  const depthOf = (name: string) => Math.max(...paths.map((path) => path.indexOf(name)))
  const levels: string[][] = []
  for (const name of new Set(paths.flat())) levels[depthOf(name)] = [...(levels[depthOf(name)] ?? []), name]
  return levels
}

const caption = (text: string) => element('h4', { className: 'caption' }, text)

function branch(title: string, nodes: HTMLElement[]) {
  const items = nodes.map((node) => element('li', {}, node))
  const list = element('ul', {}, ...items.slice(0, SHOWN_AT_FIRST))
  function showRest() {
    list.replaceChildren(...items)
    nodes[SHOWN_AT_FIRST].focus()
    connect?.()
  }
  if (items.length > SHOWN_AT_FIRST)
    list.append(element('li', {}, button('quiet', showRest, `Show all ${items.length}`)))
  return element('div', {}, caption(title), list)
}

const middleX = (node: HTMLElement) => node.offsetLeft + node.offsetWidth / 2
const middleY = (node: HTMLElement) => node.offsetTop + node.offsetHeight / 2
const middle = (node: HTMLElement) => `${middleX(node)} ${middleY(node)}`

/** An edge that skips levels swings out to one side, so as not to vanish behind them. */
function downward(from: HTMLElement, to: HTMLElement): string {
  const skipsLevels = from.parentElement?.nextElementSibling !== to.parentElement
  const side = middleX(from) < middleX(to) ? -1 : 1
  const swing = middleX(from) + side * SWING_PIXELS
  const bend = to.offsetTop - to.offsetHeight / 4
  return skipsLevels
    ? `M${middle(from)}C${swing} ${middleY(from)} ${swing} ${bend} ${middle(to)}`
    : `M${middle(from)}C${middleX(from)} ${bend} ${middleX(to)} ${bend} ${middle(to)}`
}

/** Runs along the row, then turns into the gutter before the second column, clear of the ancestors. */
function sideways(from: HTMLElement, to: HTMLElement): string {
  const gutter = to.offsetLeft - Number.parseFloat(getComputedStyle(graph).columnGap)
  const bend = (gutter + to.offsetLeft) / 2
  return `M${middle(from)}H${gutter}C${bend} ${middleY(from)} ${bend} ${middleY(to)} ${to.offsetLeft} ${middleY(to)}`
}
