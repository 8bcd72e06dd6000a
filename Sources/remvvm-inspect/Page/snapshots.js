// Snapshots and their paths, in the form that a recording has them.

const isLeaf = (node) => typeof node === "string";
const childrenOf = (node) => (Array.isArray(node) ? node : node.values);
const isBracketed = (key) => key.startsWith("[");
const extend = (place, step) =>
  typeof step === "number" ? `${place}[${step}]` : !place || isBracketed(step) ? place + step : `${place}.${step}`;
const placeOf = (path) => path.reduce(extend, "");
const isWithin = (inner, outer) =>
  !outer || inner === outer || (inner.startsWith(outer) && ".[".includes(inner[outer.length]));

/** The value on one line, cut after about `limit` characters. */
function summarize(node, limit = 120) {
  if (isLeaf(node)) return node.length > limit ? `${node.slice(0, limit)}…` : node;
  const isList = Array.isArray(node);
  const isDictionary = !isList && !node.type && isBracketed(node.keys[0] ?? "[");
  let text = "";
  for (const [index, child] of childrenOf(node).entries()) {
    if (index) text += ", ";
    if (text.length >= limit) {
      text += "…";
      break;
    }
    const key = node.keys[index];
    if (isDictionary) text += `${key.slice(1, -1)}: `;
    else if (!isList && !/^\d+$/.test(key)) text += `${key}: `;
    text += summarize(child, Math.max(limit - text.length, 12));
  }
  return isList ? `[${text}]` : isDictionary ? `[${text || ":"}]` : `${node.type}(${text})`;
}
