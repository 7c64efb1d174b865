// Places boxes and routes arrows with ELK, and chooses the arrangement that suits a pane.
import ELK, { type ElkNode, type LayoutOptions } from 'elkjs/lib/elk-api';
import { labelOf, readableScale } from './label';
import { essential, resourcesOf, type Dependency, type Resource, type Stack } from './tree';

export interface Size {
  width: number;
  height: number;
}

/** All that decides the picture of a stack, in a form that can be saved. */
export interface Arrangement {
  /** What is needed stands above or to the left of what needs it. */
  direction: 'UP' | 'LEFT';
  /** The most boxes in a row, or 0 for any number. */
  rowLength: number;
  /** How many levels of nesting are unfolded, and the user's exceptions by key. */
  depth: number;
  unfolded: Record<string, boolean>;
  allArrows: boolean;
}

export type Layout = ElkNode & Size;

const usualBoxWidth = 170;
/** Beyond this many boxes one layout takes a second, so only one is tried. */
const maxBoxesToCompare = 150;

let elk: Promise<InstanceType<typeof ELK>> | undefined;

/** A web view can start a worker only from a blob. */
async function startElk(): Promise<InstanceType<typeof ELK>> {
  const script = await fetch(document.body.dataset.worker ?? '');
  return new ELK({ workerUrl: URL.createObjectURL(await script.blob()), algorithms: ['layered'] });
}

export function isUnfolded(resource: Resource, { depth, unfolded }: Arrangement): boolean {
  return resource.nested.resources.length > 0 && (unfolded[resource.key] ?? resource.depth < depth);
}

export function arrowId({ from, to }: Dependency): string {
  return `${from} ${to}`;
}

/**
 * Arrows of one style leave a box by one port, so ELK draws them as a trunk with branches and not side by side.
 * Sharing their heads too would join the trunks of several boxes, and show dependencies that do not exist.
 */
function portOf({ from, implicit }: Dependency): string {
  return `${from} ${implicit ? 'implicit' : 'written'}`;
}

function elkStack(stack: Stack, arrangement: Arrangement, header: Size): Omit<ElkNode, 'id'> {
  const { direction, rowLength, allArrows } = arrangement;
  const layoutOptions: LayoutOptions = {
    'elk.direction': direction,
    'elk.padding': `[top=${String(header.height + 8)},left=10,bottom=10,right=10]`,
    'elk.spacing.nodeNode': '14',
    'elk.spacing.edgeNode': '10',
    'elk.spacing.edgeEdge': '6',
    'elk.spacing.componentComponent': '16',
    'elk.layered.spacing.nodeNodeBetweenLayers': '26',
    'elk.layered.spacing.edgeNodeBetweenLayers': '13',
    'elk.layered.spacing.edgeEdgeBetweenLayers': '6',
    'elk.aspectRatio': '1',
    // The simple one centres each row, which is quick and narrow but bends more arrows.
    'elk.layered.nodePlacement.strategy': rowLength > 0 || stack.resources.length > maxBoxesToCompare ? 'SIMPLE' : 'NETWORK_SIMPLEX',
    'elk.nodeSize.constraints': 'MINIMUM_SIZE',
    'elk.nodeSize.minimum': `(${String(header.width)},${String(header.height)})`,
  };
  if (rowLength > 0) {
    layoutOptions['elk.layered.layering.strategy'] = 'COFFMAN_GRAHAM';
    // An unfolded stack is as wide as a row by itself.
    const unfolded = stack.resources.filter((resource) => isUnfolded(resource, arrangement));
    layoutOptions['elk.layered.layering.coffmanGraham.layerBound'] = String(unfolded.length > stack.resources.length / 2 ? 1 : rowLength);
  }
  const arrows = allArrows ? stack.dependencies : essential(stack.dependencies);
  return {
    layoutOptions,
    children: stack.resources.map((resource) => {
      const { width, height } = labelOf(resource);
      const ports = [...new Set(arrows.filter(({ from }) => from === resource.key).map(portOf))].map((id) => ({ id }));
      return { id: resource.key, ports, ...(isUnfolded(resource, arrangement) ? elkStack(resource.nested, arrangement, { width, height }) : { width, height }) };
    }),
    edges: arrows.map((arrow) => ({ id: arrowId(arrow), sources: [portOf(arrow)], targets: [arrow.to] })),
  };
}

export async function layOut(stack: Stack, arrangement: Arrangement): Promise<Layout> {
  const engine = await (elk ??= startElk());
  return (await engine.layout({ id: 'root', ...elkStack(stack, arrangement, { width: 0, height: 0 }) })) as Layout;
}

export function scaleToFit(picture: Size, pane: Size): number {
  return Math.min(pane.width / picture.width, pane.height / picture.height);
}

interface Choice {
  arrangement: Arrangement;
  layout: Layout;
  /** 1 if it fits the room. Scrolling sideways counts for much more than scrolling down. */
  scrolling: number;
}

/** Finds the arrangement of some levels that needs the least scrolling. */
async function arrangeLevels(stack: Stack, depth: number, room: Size, allArrows: boolean): Promise<Choice> {
  const tryOut = async (direction: Arrangement['direction'], rowLength: number): Promise<Choice> => {
    const arrangement = { direction, rowLength, depth, unfolded: {}, allArrows };
    const layout = await layOut(stack, arrangement);
    return { arrangement, layout, scrolling: Math.max(1, layout.width / room.width) ** 3 * Math.max(1, layout.height / room.height) };
  };
  const rowLength = Math.max(2, Math.floor(room.width / usualBoxWidth));
  const tried = await Promise.all([
    tryOut('LEFT', 0),
    ...(countBoxes(stack, depth) > maxBoxesToCompare ? [] : [tryOut('UP', 0), tryOut('UP', rowLength), tryOut('UP', rowLength - 1)]),
  ]);
  return tried.reduce((a, b) => (b.scrolling < a.scrolling ? b : a));
}

function countBoxes(stack: Stack, depth: number): number {
  return resourcesOf(stack, (resource) => resource.depth < depth).length;
}

/**
 * Unfolds as many levels as fit the pane with readable text, and one more that
 * needs a little scrolling if the pane would otherwise be nearly empty.
 */
export async function arrange(stack: Stack, pane: Size, allArrows: boolean): Promise<Choice> {
  const room = { width: pane.width / readableScale, height: pane.height / readableScale };
  let best = await arrangeLevels(stack, 0, room, allArrows);
  for (let depth = 1; best.scrolling === 1 && countBoxes(stack, depth) > countBoxes(stack, depth - 1); depth++) {
    const nearlyEmpty = best.layout.width * best.layout.height < (room.width * room.height) / 4;
    const deeper = countBoxes(stack, depth) <= maxBoxesToCompare && (await arrangeLevels(stack, depth, room, allArrows));
    if (!deeper || deeper.scrolling > (nearlyEmpty ? 2.5 : 1)) {
      break;
    }
    best = deeper;
  }
  return best;
}
