import MailroomApp

/// A slow, plain model of editing. It replays everything from the start, as if refused edits had never been made.
struct EditLog {
  private struct Entry {
    let ids: Set<Int>
    /// Sets one field of a message.
    let set: (inout Message.Status) -> Void
    /// Copies that field from an earlier version of the message.
    let restore: (inout Message.Status, _ earlier: Message.Status) -> Void
    /// For an undo or a redo, which restores the field to what it was before that entry.
    var reversedIndex: Int?
  }

  private let start: [Message.Status]
  private var entries: [Entry] = []
  private var refused: Set<Int> = []
  private var pending: [Int] = []
  private var undoable: [Int] = []
  private var redoable: [Int] = []

  init(start: [Message.Status]) { self.start = start }

  var hasPendingEntries: Bool { !pending.isEmpty }
  var canUndo: Bool { !undoable.isEmpty }
  var canRedo: Bool { !redoable.isEmpty }
  var unreadInInbox: Int { statuses.count { $0.folderID == "inbox" && !$0.isRead && !$0.isDeleted } }

  var statuses: [Message.Status] {
    var before: [[Message.Status]] = []
    var current = start
    for (index, entry) in entries.enumerated() {
      before.append(current)
      for id in entry.ids where !refused.contains(index) {
        if let reversed = entry.reversedIndex {
          entry.restore(&current[id], before[reversed][id])
        } else {
          entry.set(&current[id])
        }
      }
    }
    return current
  }

  mutating func set<Value>(_ field: WritableKeyPath<Message.Status, Value>, to value: Value, in ids: Set<Int>) {
    let entry = Entry(
      ids: ids, set: { $0[keyPath: field] = value }, restore: { $0[keyPath: field] = $1[keyPath: field] })
    undoable.append(add(entry))
    redoable = []
  }

  mutating func undo() {
    if let index = undoable.popLast() { redoable.append(reverse(index)) }
  }

  mutating func redo() {
    if let index = redoable.popLast() { undoable.append(reverse(index)) }
  }

  mutating func answerOldest(isAccepted: Bool) {
    let oldest = pending.removeFirst()
    if isAccepted { return }
    refused.insert(oldest)
    for index in pending where entries[index].reversedIndex.map(refused.contains) == true { refused.insert(index) }
    pending.removeAll(where: refused.contains)
    undoable.removeAll(where: refused.contains)
    redoable.removeAll(where: refused.contains)
  }

  private mutating func reverse(_ index: Int) -> Int {
    var entry = entries[index]
    entry.reversedIndex = index
    return add(entry)
  }

  private mutating func add(_ entry: Entry) -> Int {
    entries.append(entry)
    pending.append(entries.count - 1)
    return entries.count - 1
  }
}
