// A snapshot as a tree that is built only as far as it is expanded.

/** Makes an element. Strings become text nodes: nothing on this page is ever parsed as markup. */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const GROUP = 50;

class Tree {
  /** Whether the user has expanded or collapsed each path. It is kept from step to step. */
  #choices = new Map();
  #marked = new Set();
  #towardsMarks = new Set();

  /** `onShowHistory`, if given, is called with the path whose history the user asks for. */
  constructor({ depth = 0, onShowHistory } = {}) {
    this.depth = depth;
    this.onShowHistory = onShowHistory;
  }

  /** Highlights `paths`, and expands the ancestors of the first few. */
  mark(paths) {
    this.#marked = new Set(paths.map(placeOf));
    this.#towardsMarks = new Set(paths.slice(0, 10).flatMap((path) => path.map((_, end) => placeOf(path.slice(0, end)))));
  }

  /** The value as one line that can be expanded. */
  whole(node) {
    return this.#node("", node, "", 0);
  }

  /** The value's children. */
  parts(node) {
    return isLeaf(node) ? [this.whole(node)] : this.#range(node, "", 0, 0, childrenOf(node).length);
  }

  #node(label, node, place, depth) {
    const className = this.#marked.has(place) ? "line marked" : "line";
    const head = [label && `${label}: `];
    if (this.onShowHistory) head.push(this.#historyButton(place));
    if (isLeaf(node) || !childrenOf(node).length) {
      const text = summarize(node, Infinity);
      const kind = text.startsWith('"') ? "string" : text.startsWith("<") || text === "nil" ? "faint" : "";
      return make("div", { className }, ...head, make("span", { className: kind }, text));
    }
    const count = childrenOf(node).length;
    const name = node.type || `${count.toLocaleString("en")} ${count === 1 ? "item" : "items"}`;
    const preview = summarize(node).slice(node.type?.length ?? 0);
    const summary = make("summary", { className }, ...head, name,
      make("span", { className: "preview faint" }, node.type ? preview : ` ${preview}`));
    const isOpen = this.#towardsMarks.has(place) || (depth < this.depth && count <= 12);
    return this.#folder(place, summary, isOpen, () => this.#range(node, place, depth + 1, 0, count));
  }

  /** A long run of children is shown as groups, and groups of groups. */
  #range(node, place, depth, start, end) {
    const stepAt = (index) => (Array.isArray(node) ? index : node.keys[index]);
    let size = 1;
    while ((end - start) / size > GROUP) size *= GROUP;
    const lines = [];
    for (let from = start; from < end; from += size) {
      if (size === 1) {
        lines.push(this.#node(`${stepAt(from)}`, childrenOf(node)[from], extend(place, stepAt(from)), depth));
        continue;
      }
      const to = Math.min(from + size, end);
      let isOpen = false;
      for (let index = from; index < to && !isOpen && this.#towardsMarks.has(place); index++) {
        const child = extend(place, stepAt(index));
        isOpen = this.#towardsMarks.has(child) || (this.#marked.size <= 10 && this.#marked.has(child));
      }
      const summary = make("summary", { className: "line faint" }, `${from} … ${to - 1}`);
      lines.push(this.#folder(`${place} ${from}-${to}`, summary, isOpen, () => this.#range(node, place, depth, from, to)));
    }
    return lines;
  }

  #folder(key, summary, isOpen, contents) {
    const folder = make("details", { open: this.#choices.get(key) ?? isOpen }, summary);
    const fill = () => folder.children.length === 1 && folder.append(make("div", {}, ...contents()));
    if (folder.open) fill();
    summary.onclick = () => {
      this.#choices.set(key, !folder.open);
      fill();
    };
    return folder;
  }

  #historyButton(place) {
    const onclick = (event) => {
      event.preventDefault();
      event.stopPropagation();
      this.onShowHistory(place);
    };
    return make("button", { className: "who", onclick }, "who changed this?");
  }
}
