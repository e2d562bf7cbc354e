import type { Element, Nodes, Root } from 'hast';

export function textOf(node: Nodes): string {
  if (node.type === 'text') return node.value;
  return 'children' in node ? node.children.map(textOf).join('') : '';
}

export function elementsOf(node: Root | Element, found: Element[] = []): Element[] {
  for (const child of node.children) {
    if (child.type !== 'element') continue;
    found.push(child);
    elementsOf(child, found);
  }
  return found;
}

export function childrenOf(node: Root | Element): Element[] {
  const children: Nodes[] = node.children;
  return children.filter((child) => child.type === 'element');
}
