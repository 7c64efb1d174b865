// The text of a resource's box, and the room that it needs. graph.css has the same sizes.
import type { Resource } from './tree';

const nameSize = 13;
const typeSize = 12;
const lineHeight = 15;
const padding = { x: 8, y: 4 };
const foldButtonWidth = 30;
const maxLength = 40;

/** At this scale the smallest text has just over 11 px. */
export const readableScale = 11.04 / typeSize;

export interface Label {
  name: string;
  /** A group's members get a line of their own. */
  type: string[];
  width: number;
  height: number;
}

const ruler = new OffscreenCanvas(1, 1).getContext('2d');
const font = getComputedStyle(document.body).fontFamily;

function widthOf(text: string, style: string): number {
  if (!ruler) {
    return text.length * nameSize;
  }
  ruler.font = `${style} ${font}`;
  return ruler.measureText(text).width;
}

function shortened(text: string): string {
  return text.length > maxLength ? `${text.slice(0, maxLength / 2 - 1)}…${text.slice(-maxLength / 2)}` : text;
}

export function labelOf({ node, nested }: Resource): Label {
  const name = shortened(node.label);
  const type = node.type.split(/ (?=of )/, 2).map((line) => shortened(line.replace(/^(of )?OS::/, '$1')));
  const text = Math.max(widthOf(name, `600 ${String(nameSize)}px`), ...type.map((line) => widthOf(line, `${String(typeSize)}px`)));
  return {
    name,
    type,
    width: Math.ceil(text) + 2 * padding.x + 2 + (nested.resources.length > 0 ? foldButtonWidth : 0),
    height: (1 + type.length) * lineHeight + 2 * padding.y + 2,
  };
}
