// The document as it is drawn: with shadow roots opened and slots filled.

function childrenOf(node) {
  if (node.shadowRoot) return [...node.shadowRoot.childNodes];
  const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  return slotted.length ? slotted : [...node.childNodes];
}

function parentOf(node) {
  return node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? null;
}

// From the node itself up to the root.
function lineage(node) {
  const chain = [];
  for (; node; node = parentOf(node)) chain.push(node);
  return chain;
}

// Elements and text, in reading order.
function allNodes() {
  const found = [];
  const pending = [document.body ?? document.documentElement];
  while (pending.length) {
    const node = pending.pop();
    if (node instanceof Text) found.push(node);
    else if (node instanceof Element && !node.matches("script, style, noscript")) {
      found.push(node);
      for (const child of childrenOf(node).reverse()) pending.push(child);
    }
  }
  return found;
}
