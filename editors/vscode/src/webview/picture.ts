// Turns a layout into elements: a box for each resource, and one layer of arrows for each stack.
import type { ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api';
import { html, px, svg } from './dom';
import { labelOf } from './label';
import { arrowId } from './layout';
import { resourcesOf, type Resource, type Stack } from './tree';

export interface Actions {
  openResource(key: string): void;
  openTemplate(key: string): void;
  toggle(key: string): void;
}

/** What a box's style can say. Each has its class in graph.css, and a line in the legend. */
const marks: { className: string; meaning: string; has: (resource: Resource) => boolean }[] = [
  { className: 'nests', meaning: 'nested stack', has: ({ node, nested }) => Boolean(node.template) || nested.resources.length > 0 },
  { className: 'disabled', meaning: 'off by a condition', has: ({ node }) => node.disabled ?? false },
  { className: 'added', meaning: 'added', has: ({ node }) => node.action === 'add' },
  { className: 'updated', meaning: 'updated', has: ({ node }) => node.action === 'update' },
  { className: 'replaced', meaning: 'replaced', has: ({ node }) => node.action === 'replace' },
  { className: 'deleted', meaning: 'deleted or failing', has: ({ node }) => node.action === 'delete' || node.action === 'fail' },
];

export function legend(): HTMLElement {
  const arrow = (className: string) =>
    svg('svg', { width: 28, height: 10 }, svg('path', { class: `arrow ${className}`, d: 'M0 5H27' }));
  const head = svg('marker', { id: 'head', viewBox: '0 0 8 8', refX: 8, refY: 4, markerWidth: 8, markerHeight: 8, markerUnits: 'userSpaceOnUse', orient: 'auto' });
  head.append(svg('path', { d: 'M0 0L8 4L0 8z' }));
  return html(
    'ul',
    { id: 'legend', ariaLabel: 'Legend' },
    html('li', {}, svg('svg', { width: 0, height: 0 }, head), arrow(''), 'depends on'),
    html('li', {}, arrow('implicit'), 'added by its type'),
    ...marks.map(({ className, meaning }) => html('li', {}, html('span', { className: `sample ${className}` }), meaning)),
  );
}

export function drawStack(stack: Stack, layout: ElkNode, actions: Actions): Element[] {
  const places = new Map(layout.children?.map((child) => [child.id, child]));
  const edges = new Map(layout.edges?.map((edge) => [edge.id, edge]));
  const arrows = stack.dependencies.flatMap((dependency) => {
    const edge = edges.get(arrowId(dependency));
    return edge ? [{ ...dependency, element: drawArrow(edge, dependency.implicit) }] : [];
  });
  const boxes = new Map(stack.resources.map((resource) => [resource.key, drawBox(resource, places.get(resource.key), actions)]));

  function emphasise(key: string | undefined): void {
    const neighbours = new Set(stack.dependencies.flatMap(({ from, to }) => (from === key || to === key ? [from, to] : [])));
    for (const [other, box] of boxes) {
      box.classList.toggle('emphasised', neighbours.has(other));
    }
    for (const { from, to, element } of arrows) {
      if (element.classList.toggle('emphasised', from === key || to === key)) {
        element.parentNode?.append(element); // On top of the others in its trunk.
      }
    }
  }
  for (const [key, box] of boxes) {
    for (const type of ['pointerenter', 'focusin', 'pointerleave', 'focusout']) {
      box.firstElementChild?.addEventListener(type, () => {
        emphasise(type === 'pointerenter' || type === 'focusin' ? key : undefined);
      });
    }
  }
  return [svg('svg', { class: 'arrows' }, ...arrows.map(({ element }) => element)), ...boxes.values()];
}

function drawArrow(edge: ElkExtendedEdge, implicit: boolean): SVGElement {
  const points = (edge.sections ?? []).flatMap(({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint]);
  return svg('polyline', { class: implicit ? 'arrow implicit' : 'arrow', points: points.map(({ x, y }) => [x, y].join()).join(' ') });
}

function button(className: string, title: string, act: () => void, ...children: (Node | string)[]): HTMLElement {
  const onclick = (event: Event) => {
    event.stopPropagation();
    act();
  };
  return html('button', { className, title, onclick }, ...children);
}

function drawBox(resource: Resource, place: ElkNode | undefined, actions: Actions): HTMLElement {
  const { key, node, nested } = resource;
  const label = labelOf(resource);
  const unfolded = Boolean(place?.children?.length);
  const openResource = actions.openResource.bind(actions, key);
  const toggle = actions.toggle.bind(actions, key);
  const type = label.type.join('\n');
  const header = html(
    'div',
    { className: 'header', title: [node.label, node.type, node.plan].filter(Boolean).join('\n') },
    button('name', `Go to ${node.label}`, openResource, label.name),
    node.template ? button('type', `Open the template of ${node.type}`, actions.openTemplate.bind(actions, key), type) : html('span', { className: 'type' }, type),
  );
  const classes = ['box', ...marks.filter(({ has }) => has(resource)).map(({ className }) => className)];
  const box = html('div', { className: classes.join(' ') }, header);
  box.dataset.key = key;
  box.onclick = (event) => {
    event.stopPropagation();
    (nested.resources.length > 0 ? toggle : openResource)();
  };
  if (nested.resources.length > 0) {
    const count = String(resourcesOf(nested).length);
    const fold = button('fold', unfolded ? 'Fold' : `Unfold ${count} resources`, toggle, unfolded ? '−' : `+\n${count}`);
    fold.ariaExpanded = String(unfolded);
    header.prepend(fold);
  }
  if (place) {
    Object.assign(box.style, { left: px(place.x ?? 0), top: px(place.y ?? 0), width: px(place.width ?? 0), height: px(place.height ?? 0) });
    box.append(...(unfolded ? drawStack(nested, place, actions) : []));
  }
  return box;
}
