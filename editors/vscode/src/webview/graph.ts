import cytoscape from 'cytoscape';
import dagre from 'cytoscape-dagre';
import type { FromWebview, Graph, ToWebview } from '../protocol';

/** Beyond this many resources the layout takes seconds, so the deepest levels are folded. */
const maxNodes = 400;
const fontSize = 12;
const margin = 20;
const largestFit = 1.2;

const host = acquireVsCodeApi();
const container = element('graph');
const note = element('note');
const ruler = new OffscreenCanvas(1, 1).getContext('2d');

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}

function send(message: FromWebview): void {
  host.postMessage(message);
}

function theme(name: string): string {
  return getComputedStyle(document.body).getPropertyValue(`--vscode-${name}`);
}

function widthOf(label: string): number {
  if (!ruler) {
    return label.length * fontSize;
  }
  ruler.font = `${String(fontSize)}px sans-serif`;
  return Math.max(...label.split('\n').map((line) => ruler.measureText(line).width));
}

function style(): cytoscape.StylesheetJson {
  const line = theme('editorLineNumber-foreground');
  const accent = theme('textLink-foreground');
  return [
    {
      selector: 'node',
      style: {
        label: 'data(label)',
        shape: 'round-rectangle',
        width: 'data(width)',
        height: 2 * fontSize,
        padding: '10px',
        color: theme('editor-foreground'),
        'background-color': theme('editorWidget-background'),
        'border-color': accent,
        'border-width': 1,
        'font-family': 'sans-serif',
        'font-size': fontSize,
        'line-height': 1.25,
        'text-valign': 'center',
        'text-wrap': 'wrap',
      },
    },
    {
      selector: ':parent',
      style: {
        label: 'data(title)',
        'background-color': accent,
        'background-opacity': 0.07,
        'border-color': line,
        'text-valign': 'top',
        'text-margin-y': -4,
        'text-background-color': theme('editor-background'),
        'text-background-opacity': 0.85,
      },
    },
    { selector: 'node[?disabled]', style: { opacity: 0.5, 'border-style': 'dashed' } },
    {
      selector: 'edge',
      style: { width: 1.5, 'curve-style': 'bezier', 'line-color': line, 'target-arrow-color': line, 'target-arrow-shape': 'triangle' },
    },
    { selector: 'edge[?implicit]', style: { 'line-style': 'dashed' } },
  ];
}

/** Keeps whole levels of nesting, from the top, for as long as they fit. */
function fold({ nodes, edges }: Graph): Graph {
  let kept = nodes.filter((node) => node.parent === undefined);
  for (;;) {
    const ids = new Set(kept.map((node) => node.id));
    const deeper = nodes.filter((node) => node.parent === undefined || ids.has(node.parent));
    if (deeper.length === kept.length || deeper.length > maxNodes) {
      return { nodes: kept, edges: edges.filter((edge) => ids.has(edge.from) && ids.has(edge.to)) };
    }
    kept = deeper;
  }
}

function elementsOf({ nodes, edges }: Graph): cytoscape.ElementsDefinition {
  return {
    nodes: nodes.map(({ id, parent, label, type, disabled }) => {
      const text = `${label}\n${type}`;
      return { data: { id, parent, disabled, label: text, title: `${label} (${type})`, width: widthOf(text) } };
    }),
    edges: edges.map(({ from, to, implicit }) => ({ data: { source: from, target: to, implicit } })),
  };
}

/**
 * Dagre cannot rank a box of nodes, so an arrow to or from a nested stack is
 * laid out as arrows to its first or from its last resources.
 */
function layOut(): void {
  const ends = (node: cytoscape.NodeSingular, pick: 'roots' | 'leaves'): cytoscape.NodeSingular[] =>
    node.isParent() ? node.children()[pick]().toArray().flatMap((child) => ends(child, pick)) : [node];
  const direct = view.edges().filter((edge) => edge.source().isChildless() && edge.target().isChildless());
  const standIns = view.add(
    view
      .edges()
      .difference(direct)
      .edges()
      .toArray()
      .flatMap((edge) =>
        ends(edge.source(), 'leaves').flatMap((from) =>
          ends(edge.target(), 'roots').map((to) => ({ data: { source: from.id(), target: to.id() } })),
        ),
      ),
  );
  const options = { name: 'dagre', rankDir: 'TB', nodeSep: 24, rankSep: 56, fit: false };
  view.nodes().union(direct).union(standIns).layout(options).run();
  standIns.remove();
}

function fit(): void {
  view.resize().fit(undefined, margin);
  view.zoom(Math.min(view.zoom(), largestFit)).center();
}

let drawn = '';

function draw(whole: Graph): void {
  const graph = fold(whole);
  const elements = elementsOf(graph);
  const folded = whole.nodes.length - graph.nodes.length;
  note.textContent =
    whole.nodes.length === 0
      ? 'This template has no resources.'
      : 'An arrow points to what a resource depends on. Click a resource to go to it.' +
        (folded > 0 ? ` ${String(folded)} nested resources are folded: open a nested template's own graph to see them.` : '');
  // Most edits only move lines, and should leave the user's zoom alone.
  if (JSON.stringify(elements) !== drawn) {
    drawn = JSON.stringify(elements);
    view.elements().remove();
    view.add(elements);
    layOut();
    fit();
  }
}

cytoscape.use(dagre);
const view = cytoscape({ container, style: style(), autoungrabify: true, autounselectify: true, maxZoom: 3 });
view.on('tap', 'node', (event: cytoscape.EventObjectNode) => {
  send({ reveal: event.target.id() });
});
view.on('mouseover mouseout', 'node', (event) => {
  container.classList.toggle('over-node', event.type === 'mouseover');
});
window.addEventListener('resize', fit);
// VS Code sets a theme's colours on the root element.
new MutationObserver(() => view.style(style())).observe(document.documentElement, { attributeFilter: ['style'] });
window.addEventListener('message', ({ data }: MessageEvent<ToWebview>) => {
  if ('graph' in data) {
    draw(data.graph);
  } else {
    note.textContent = data.problem;
  }
});
send({ ready: true });
