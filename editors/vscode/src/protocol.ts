// The shapes of the server's own requests, which docs/protocol.md describes.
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
  /** Set when the file may as well be another tool's. */
  ambiguous?: boolean;
  release: string;
  releases: string[];
  /** Has those releases that are named by a number. */
  codeNames?: Record<string, string>;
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
  /** The URI of the template that this resource nests. */
  template?: string;
  /** Set when a condition switches the resource off. */
  disabled?: boolean;
  /** The worst that an update does to the resource or to what it nests, and all of that in words. */
  action?: 'add' | 'update' | 'replace' | 'delete' | 'fail';
  plan?: string;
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

export interface Plan {
  text: string;
  /** The lines of the text that name an edit, counted from 0. */
  links: { line: number; location: Location }[];
}

/** A server with user data. */
export interface ServerName {
  stack: string;
  address: string;
}

export interface Step {
  label: string;
  location: Location;
}

export interface Match extends Step {
  /** When false, the note says where the way ends. */
  complete: boolean;
  note?: string;
  trail: Step[];
}

export type ToWebview = { type: 'source'; source: string } | { type: 'graph'; graph: Graph } | { type: 'problem'; problem: string };

export type FromWebview = { type: 'ready' } | { type: 'openResource' | 'openTemplate'; id: string };
