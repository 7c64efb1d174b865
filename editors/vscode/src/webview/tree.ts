// The server's graph as a tree of stacks.
import type { Graph, GraphNode } from '../protocol';

export interface Resource {
  /** Made of the names on the way down, and so the same after an edit, which the server's IDs are not. */
  key: string;
  node: GraphNode;
  depth: number;
  nested: Stack;
}

export interface Dependency {
  from: string;
  to: string;
  implicit: boolean;
}

export interface Stack {
  resources: Resource[];
  dependencies: Dependency[];
}

export function treeOf({ nodes, edges }: Graph): Stack {
  const root: Stack = { resources: [], dependencies: [] };
  const placed = new Map<string | undefined, { resource: Resource; stack: Stack }>();
  const keys = new Set<string>();
  for (const node of nodes) {
    const parent = placed.get(node.parent)?.resource;
    let key = `${parent?.key ?? ''}/${encodeURIComponent(node.label)}`;
    while (keys.has(key)) {
      key += '+'; // The templates of a chain may use one name.
    }
    keys.add(key);
    const resource = { key, node, depth: parent ? parent.depth + 1 : 0, nested: { resources: [], dependencies: [] } };
    const stack = parent?.nested ?? root;
    stack.resources.push(resource);
    placed.set(node.id, { resource, stack });
  }
  for (const edge of edges) {
    const [from, to] = [placed.get(edge.from), placed.get(edge.to)];
    if (from && from.stack === to?.stack) {
      from.stack.dependencies.push({ from: from.resource.key, to: to.resource.key, implicit: edge.implicit ?? false });
    }
  }
  return root;
}

/** Lists the resources of a stack, and of those below it that are unfolded. */
export function resourcesOf(stack: Stack, isUnfolded: (resource: Resource) => boolean = () => true): Resource[] {
  return stack.resources.flatMap((resource) => [resource, ...(isUnfolded(resource) ? resourcesOf(resource.nested, isUnfolded) : [])]);
}

/** Leaves out each dependency that the others imply: with a → b → c, a → c says nothing about the order. */
export function essential(dependencies: Dependency[]): Dependency[] {
  const leaving = new Map<string, Set<Dependency>>();
  for (const dependency of dependencies) {
    leaving.set(dependency.from, (leaving.get(dependency.from) ?? new Set<Dependency>()).add(dependency));
  }
  // Each is taken out in turn, so that the members of a cycle do not make each other needless.
  return dependencies.filter((dependency) => {
    leaving.get(dependency.from)?.delete(dependency);
    const reached = new Set([dependency.from]);
    for (const key of reached) {
      for (const { to } of leaving.get(key) ?? []) {
        if (to === dependency.to) {
          return false;
        }
        reached.add(to);
      }
    }
    leaving.get(dependency.from)?.add(dependency);
    return true;
  });
}
