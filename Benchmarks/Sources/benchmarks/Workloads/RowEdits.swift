import ReMVVM

// The edits and the live list that the `live` and `outbox` workloads share.

struct RowEdit: StoreAction {
  let id: Int
  let step: Int
}

/// Changes a flag, a date and a folder in turn, each of a row that is shown and lies far from the last.
///
/// Every second change of folder brings back the row that the one before took out, so that the list keeps its size.
struct RowEdits {
  let count: Int
  var step = -1

  mutating func next() -> RowEdit {
    step += 1
    let number = step % 6 == 5 ? step - 3 : step
    return RowEdit(id: number * 7_919 % (count / 10) * 10 + number % 9 + 1, step: step)
  }
}

extension Message {
  mutating func apply(_ edit: RowEdit) {
    switch edit.step % 3 {
    case 0: isFlagged.toggle()
    case 1: date = Message.date(1_000_000 + edit.step)
    default: folder = folder == Message.trash ? id % 10 : Message.trash
    }
  }
}

extension Workload {
  typealias Messages = CurrentValue<Entities<Message>>

  /// Adds the number of all messages to `tally` at each change of the list.
  static func follow(_ messages: Messages, in lifetime: Lifetime, _ tally: Tally) {
    let trashed = countTrash(in: messages, lifetime)
    shown(in: messages).changes().subscribe(in: lifetime) { rows, _ in tally.count += rows.count + trashed.count }
  }

  static func shown(in messages: Messages, includingTrash: Bool = false) -> Messages {
    messages.filterRows { includingTrash || $0.folder != Message.trash }.sortRows { $0.date > $1.date }
  }

  static func countTrash(in messages: Messages, _ lifetime: Lifetime) -> Tally {
    let trashed = Tally()
    messages.countRows { $0.folder }.subscribe(in: lifetime) { trashed.count = $0[Message.trash] ?? 0 }
    return trashed
  }
}
