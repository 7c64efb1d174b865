// The graph's page: its controls, and the state that outlives edits and reloads.
import type { FromWebview, Graph, ToWebview } from '../protocol';
import { html } from './dom';
import { readableScale } from './label';
import { arrange, isUnfolded, layOut, scaleToFit, type Arrangement } from './layout';
import { drawStack, legend, type Actions } from './picture';
import { resourcesOf, treeOf, type Resource, type Stack } from './tree';
import { Viewport, type Sight } from './viewport';

interface State {
  source?: string;
  /** Until the user zooms or folds, the picture is arranged anew to suit the pane. */
  adjusted?: boolean;
  arrangement?: Arrangement;
  sight?: Sight;
}

const zoomStep = 1.25;
const largestFit = 1.25;

const host = acquireVsCodeApi<State>();
const state = host.getState() ?? {};
const viewport = new Viewport(() => {
  save({ adjusted: true, sight: viewport.sight });
});
const note = html('p', { id: 'note', role: 'status' });
const allArrows = html('input', { type: 'checkbox', checked: state.arrangement?.allArrows ?? false });
let stack: Stack | undefined;
let drawn = '';

function save(change: State): void {
  host.setState(Object.assign(state, change));
}

function send(message: FromWebview): void {
  host.postMessage(message);
}

function resourceAt(key: string): Resource | undefined {
  return stack && resourcesOf(stack).find((resource) => resource.key === key);
}

function boxAt(key: string | undefined): HTMLElement | undefined {
  return [...document.querySelectorAll<HTMLElement>('.box')].find((box) => box.dataset.key === key);
}

const actions: Actions = {
  openResource(key) {
    send({ type: 'openResource', id: resourceAt(key)?.node.id ?? '' });
  },
  openTemplate(key) {
    send({ type: 'openTemplate', id: resourceAt(key)?.node.id ?? '' });
  },
  toggle(key) {
    const [resource, { arrangement }] = [resourceAt(key), state];
    if (resource && arrangement) {
      rearrange({ unfolded: { ...arrangement.unfolded, [key]: !isUnfolded(resource, arrangement) } }, key);
    }
  },
};

function rearrange(change: Partial<Arrangement>, toggled?: string): void {
  if (state.arrangement) {
    save({ adjusted: true, arrangement: { ...state.arrangement, ...change } });
    redraw(toggled);
  }
}

async function draw(shown: Stack, toggled: string | undefined): Promise<void> {
  const { pane } = viewport;
  const kept = state.adjusted ? state.arrangement : undefined;
  const { arrangement, layout } = kept ? { arrangement: kept, layout: await layOut(shown, kept) } : await arrange(shown, pane, allArrows.checked);
  const isFirst = !state.sight;
  if (!state.adjusted || !state.arrangement) {
    const scale = Math.max(readableScale, Math.min(largestFit, scaleToFit(layout, pane)));
    save({ arrangement, sight: { ...(state.sight ?? viewport.sight), scale } });
  }
  const before = boxAt(toggled)?.getBoundingClientRect();
  viewport.show(drawStack(shown, layout, actions), layout, state.sight ?? viewport.sight);
  if (isFirst) {
    // The corner of a large picture may be empty.
    const [nearest] = (layout.children ?? []).map(({ id, x = 0, y = 0 }) => ({ id, distance: x + y })).sort((a, b) => a.distance - b.distance);
    boxAt(nearest?.id)?.firstElementChild?.scrollIntoView({ block: 'center', inline: 'center' });
  }
  const box = boxAt(toggled);
  if (before && box) {
    const after = box.getBoundingClientRect();
    viewport.element.scrollBy(after.x - before.x, after.y - before.y);
    box.querySelector('button')?.focus();
  }
}

let drawing = Promise.resolve();
let latest = 0;

/** Draws once the layout under way has ended, unless another change has come by then. */
function redraw(toggled?: string): void {
  const turn = ++latest;
  viewport.element.ariaBusy = 'true';
  drawing = drawing.then(async () => {
    try {
      if (turn === latest && stack && viewport.pane.width > 0) {
        await draw(stack, toggled);
      }
    } catch (error) {
      note.textContent = `The graph cannot be drawn: ${String(error)}`;
    }
    viewport.element.ariaBusy = String(turn !== latest);
  });
}

function receive(graph: Graph): void {
  stack = treeOf(graph);
  note.textContent = graph.nodes.length === 0 ? 'This template has no resources.' : '';
  // Most edits only move lines.
  const content = JSON.stringify(graph, (name, value: unknown) => (name === 'location' ? undefined : value));
  if (content !== drawn) {
    drawn = content;
    redraw();
  }
}

function control(text: string, title: string, onclick: () => void): HTMLElement {
  return html('button', { title, ariaLabel: title, onclick }, text);
}

const controls = html(
  'header',
  { role: 'toolbar' },
  control('−', 'Zoom out', () => {
    viewport.zoom(viewport.sight.scale / zoomStep);
  }),
  control('+', 'Zoom in', () => {
    viewport.zoom(viewport.sight.scale * zoomStep);
  }),
  control('Fit', 'Fit the whole graph in the pane', () => {
    viewport.zoom(Math.min(largestFit, scaleToFit(viewport.size, viewport.pane)));
  }),
  control('Fold all', 'Fold all nested stacks', () => {
    rearrange({ depth: 0, unfolded: {} });
  }),
  control('Unfold all', 'Unfold all nested stacks', () => {
    rearrange({ depth: Number.MAX_SAFE_INTEGER, unfolded: {} });
  }),
  html('label', { title: 'Also draw a dependency that a chain of others implies' }, allArrows, 'All arrows'),
);
document.body.append(controls, note, viewport.element, legend());

allArrows.onchange = () => {
  save({ arrangement: state.arrangement && { ...state.arrangement, allArrows: allArrows.checked } });
  redraw();
};
viewport.element.onscroll = () => {
  if (viewport.pane.width > 0) {
    save({ sight: viewport.sight });
  }
};
window.addEventListener('resize', () => {
  if (!state.adjusted || viewport.size.width === 0) {
    redraw();
  }
});
window.addEventListener('message', ({ data }: MessageEvent<ToWebview>) => {
  if (data.type === 'source') {
    save({ source: data.source });
  } else if (data.type === 'graph') {
    receive(data.graph);
  } else {
    note.textContent = data.problem;
  }
});
send({ type: 'ready' });
