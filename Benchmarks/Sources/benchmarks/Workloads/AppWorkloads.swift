import Foundation
import Observation
import ReMVVMSQLite

// The whole path of a mail screen, against the same screen with no library: one `@Observable` model that has an array,
// computes its list and its count, and saves the array as JSON. In both, a view reads the model under Observation.
extension Workload {
  static let app: [Workload] = [
    edit("app-edit", count: 100_000), edit("app-edit-100", count: 100),
    save("app-save", count: 100_000), save("app-save-100", count: 100),
    launch("app-launch", count: 100_000), launch("app-launch-100", count: 100),
  ]

  private static func edit(_ name: String, count: Int) -> Workload {
    Workload(name: name, checksum: count) {
      editing(View(LibraryModel(Store(with: Entities(Message.list(count)), reducer: Flag.any))), count: count)
    } baseline: {
      editing(View(PlainModel(Message.list(count))), count: count)
    }
  }

  private static func save(_ name: String, count: Int) -> Workload {
    Workload(name: name, countedOperations: 64, checksum: count) {
      let app = Launch(filledDatabase(count: count))
      _ = waitFor { try await app.loaded() }
      let view = View(LibraryModel(app.store))
      var edits = 0
      return { iterations in
        let sum = waitFor {
          var sum = 0
          for _ in 0..<iterations {
            edits += 1
            sum += view.flag(shownID(edits, of: count))
            try await app.saved.flush()
          }
          return sum
        }
        return sum ?? 0
      }
    } baseline: {
      let file = ScratchFile()
      let model = PlainModel(Message.list(count))
      let view = View(model)
      return summing {
        let sum = view.flag(shownID($0, of: count))
        return (try? JSONEncoder().encode(model.messages).write(to: file.url, options: .atomic)) == nil ? 0 : sum
      }
    }
  }

  private static func launch(_ name: String, count: Int) -> Workload {
    timed(name, checksum: count, library: { launching(count) }, baseline: { plainLaunching(count) }, weighs: true)
  }

  private static func launching(_ count: Int) -> Loop {
    let file = filledDatabase(count: count)
    return summing { _ in
      let (app, view) = Stopwatch.time {
        let app = Launch(file)
        return (app, waitFor { try await app.loaded() }.map { View(LibraryModel($0.store)) })
      }
      app.store.lifetime.end()
      return view?.total ?? 0
    }
  }

  private static func plainLaunching(_ count: Int) -> Loop {
    let file = ScratchFile()
    try? JSONEncoder().encode(Message.list(count)).write(to: file.url)
    return summing { _ in
      Stopwatch.time {
        View(PlainModel((try? JSONDecoder().decode([Message].self, from: Data(contentsOf: file.url))) ?? []))
      }.total
    }
  }

  private static func editing(_ view: View, count: Int) -> Loop { summing { view.flag(shownID($0, of: count)) } }

  /// A row that is not in the trash, far from the last.
  private static func shownID(_ number: Int, of count: Int) -> Int { number * 7_919 % (count / 10) * 10 + 1 }
}

@MainActor private protocol MailModel {
  var shownCount: Int { get }
  var trashCount: Int { get }
  func flag(_ id: Int)
}

/// Reads a model again whenever Observation says that it has changed.
@MainActor private final class View {
  private(set) var total = 0
  private let model: any MailModel
  private var isStale = false

  init(_ model: any MailModel) {
    self.model = model
    draw()
  }

  /// Returns the number of rows that it then accounts for, or 0 if it was not notified.
  func flag(_ id: Int) -> Int {
    model.flag(id)
    guard isStale else { return 0 }
    draw()
    return total
  }

  private func draw() {
    isStale = false
    total = withObservationTracking {
      model.shownCount + model.trashCount
    } onChange: { [weak self] in
      MainActor.assumeIsolated { self?.isStale = true }
    }
  }
}

@MainActor @Observable private final class LibraryModel: MailModel {
  private let store: Store<Entities<Message>>
  private let shown: CurrentValue<Entities<Message>>
  private let counts: CurrentValue<[Int: Int]>

  init(_ store: Store<Entities<Message>>) {
    self.store = store
    shown = store.select(\.self).filterRows { $0.folder != Message.trash }.sortRows { $0.date > $1.date }
    counts = store.select(\.self).countRows { $0.folder }
  }

  var shownCount: Int { shown.value.count }
  var trashCount: Int { counts.value[Message.trash] ?? 0 }

  func flag(_ id: Int) { store.dispatch(action: Flag(id: id)) }
}

@MainActor @Observable private final class PlainModel: MailModel {
  private(set) var messages: [Message]

  init(_ messages: [Message]) {
    self.messages = messages
  }

  var shownCount: Int { opaque(Plain.shown(messages)).count }
  var trashCount: Int { Plain.counts(messages)[Message.trash] ?? 0 }

  func flag(_ id: Int) { messages[id].isFlagged.toggle() }
}
