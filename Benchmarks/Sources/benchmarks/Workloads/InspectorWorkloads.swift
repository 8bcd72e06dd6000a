import Foundation
import ReMVVMInspector

// One action edits one row, while the inspector records to a file. The baseline is the same dispatch on a plain array,
// with nothing recording.
extension Workload {
  static let inspector: [Workload] = [
    inspect("inspect", rows: 10_000, .instructionRatio(3, of: "inspect-1k")),
    inspect("inspect-1k", rows: 1_000),
  ]

  private static func inspect(_ name: String, rows: Int, _ budgets: Budget...) -> Workload {
    Workload(name: name, budgets: budgets, checksum: 1) {
      let reducer = AnyReducer { (messages: inout Entities<InspectedMessage>, action: ToggleFlag) in
        messages[id: action.id]?.isFlagged.toggle()
      }
      let store = Store(with: Entities((0..<rows).map(InspectedMessage.init)), reducer: reducer)
      let file = FileManager.default.temporaryDirectory.appendingPathComponent("remvvm-benchmark-\(UUID()).jsonl")
      let recording = try? store.record(to: file, actions: ["toggle": ToggleFlag.self]) { print($0) }
      // The recorder keeps the file open, so it can lose its name at once.
      try? FileManager.default.removeItem(at: file)
      return toggling(rows: rows, in: store) { recording?.isEnded == false }
    } baseline: {
      let reducer = AnyReducer { (messages: inout [InspectedMessage], action: ToggleFlag) in
        messages[action.id].isFlagged.toggle()
      }
      return toggling(rows: rows, in: Store(with: (0..<rows).map(InspectedMessage.init), reducer: reducer)) { true }
    }
  }

  /// Edits rows all over the list, and counts the actions after which `isValid` holds.
  private static func toggling<State>(
    rows: Int, in store: Store<State>, isValid: @escaping @MainActor () -> Bool
  ) -> Loop {
    summing { iteration in
      store.dispatch(action: ToggleFlag(id: iteration * 7919 % rows))
      return isValid() ? 1 : 0
    }
  }
}

private struct InspectedMessage: Identifiable, Equatable {
  let id: Int
  let folder: Int
  let date: Date
  let subject: String
  var isFlagged = false

  init(id: Int) {
    self.id = id
    folder = id % 10
    date = Date(timeIntervalSince1970: 1_700_000_000 + 60 * Double(id))
    subject = "The subject of message \(1_000_000 + id)"
  }
}

private struct ToggleFlag: StoreAction, Codable {
  let id: Int
}
