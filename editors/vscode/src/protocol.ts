// The shapes of the server's own requests, which docs/editors.md describes.
// The graph's web view shares them, so this file imports nothing.

export interface Position {
  line: number;
  character: number;
}

export interface Location {
  uri: string;
  range: { start: Position; end: Position };
}

export interface Status {
  version: string;
  kind: 'foreign' | 'template' | 'environment' | 'settings' | 'jinja';
  release: string;
  releases: string[];
  /** Empty when all variants are checked. */
  variant: string;
  variants: string[];
}

export interface GraphNode {
  id: string;
  label: string;
  type: string;
  /** The resource whose nested template holds this one. */
  parent?: string;
  /** Set when a condition switches the resource off. */
  disabled?: boolean;
  location: Location;
}

export interface GraphEdge {
  from: string;
  to: string;
  /** Set when the resource's type adds the dependency by itself. */
  implicit?: boolean;
}

export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

export type ToWebview = { graph: Graph } | { problem: string };

export type FromWebview = { ready: true } | { reveal: string };
