// Moving the state from step to step. A change costs about the same however large its collection is.

const CHUNK = 1024;

/** A list under edit, in chunks, so that an insertion or a removal shifts one chunk and not the whole tail. */
class ListEditor {
  #chunks = [];

  constructor(list) {
    for (let start = 0; start === 0 || start < list.length; start += CHUNK) this.#chunks.push(list.slice(start, start + CHUNK));
  }

  /** The number of the chunk that holds `index`, and the position in it. The end of the list is in the last chunk. */
  #locate(index) {
    let number = 0;
    while (number < this.#chunks.length - 1 && index >= this.#chunks[number].length) index -= this.#chunks[number++].length;
    return [number, index];
  }

  get(index) {
    const [number, offset] = this.#locate(index);
    return this.#chunks[number][offset];
  }

  set(index, value) {
    const [number, offset] = this.#locate(index);
    this.#chunks[number][offset] = value;
  }

  insert(index, value) {
    const [number, offset] = this.#locate(index);
    const chunk = this.#chunks[number];
    chunk.splice(offset, 0, value);
    if (chunk.length > 2 * CHUNK) this.#chunks.splice(number + 1, 0, chunk.splice(CHUNK));
  }

  delete(index) {
    const [number, offset] = this.#locate(index);
    this.#chunks[number].splice(offset, 1);
  }

  finish() {
    return this.#chunks.flat().map(finished);
  }
}

/** A dictionary, or anything else with named parts, under edit. */
class KeyedEditor extends Map {
  #type;
  #hasNewKeys = false;

  constructor({ type, keys, values }) {
    super(keys.map((key, index) => [key, values[index]]));
    this.#type = type;
  }

  insert(key, value) {
    this.set(key, value);
    this.#hasNewKeys = true;
  }

  finish() {
    const keys = [...this.keys()];
    if (this.#hasNewKeys) keys.sort();
    return { type: this.#type, keys, values: keys.map((key) => finished(this.get(key))) };
  }
}

const isEditor = (node) => node instanceof ListEditor || node instanceof KeyedEditor;
const editable = (node) => (isEditor(node) ? node : Array.isArray(node) ? new ListEditor(node) : new KeyedEditor(node));
const finished = (node) => (isEditor(node) ? node.finish() : node);

/**
 * The state at one step. Every change has both its sides, so it moves either way and keeps no history.
 *
 * Editors exist only during `moveTo`. They copy what they edit, so the recording's own snapshots are never modified.
 */
class Cursor {
  step = 0;

  constructor(state, entries) {
    this.state = state;
    this.entries = entries;
  }

  moveTo(step) {
    while (this.step < step) {
      for (const change of this.entries[this.step++].changes ?? []) this.#apply(change.path, change.old, change.new);
    }
    while (this.step > step) {
      const changes = (this.entries[--this.step].changes ?? []).toReversed();
      for (const change of changes) this.#apply(change.path, change.new, change.old);
    }
    this.state = finished(this.state);
  }

  #apply(path, from, to) {
    if (!path.length) return void (this.state = to);
    let parent = (this.state = editable(this.state));
    for (const step of path.slice(0, -1)) {
      const child = editable(parent.get(step));
      parent.set(step, child);
      parent = child;
    }
    if (from === undefined) parent.insert(path.at(-1), to);
    else if (to === undefined) parent.delete(path.at(-1));
    else parent.set(path.at(-1), to);
  }
}
