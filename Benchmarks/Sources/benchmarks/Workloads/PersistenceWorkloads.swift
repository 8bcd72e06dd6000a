import Foundation
import ReMVVMPersistence

// Every figure is for one row, so 1.2 times here is 12 times for the whole list. The baselines are Foundation's coders
// and an atomic write, which does not wait for the disk.
extension Workload {
  static let persistence: [Workload] = sizes("save", save, plainSave) + sizes("load", load, plainLoad)

  private typealias SizedSetUp = @MainActor (_ rows: Int) -> Loop

  private static func sizes(_ name: String, _ library: @escaping SizedSetUp, _ baseline: @escaping SizedSetUp)
    -> [Workload]
  {
    func workload(_ name: String, rows: Int, _ budgets: Budget...) -> Workload {
      Workload(name: name, budgets: budgets, operations: rows, checksum: rows) {
        library(rows)
      } baseline: {
        baseline(rows)
      } bytes: {
        // A first use starts threads and loads code, which would flatter the ratio.
        _ = library(10)(1)
        let loop = library(rows)
        return peakBytes { precondition(loop(1) == rows, "\(name) gave a wrong checksum.") }
          .map { Double($0) / Double(rows) }
      }
    }
    let small = "\(name)-10k"
    return [
      workload(
        name, rows: 100_000, .timeRatio(1.2, of: small), .instructionRatio(1.2, of: small), .byteRatio(1.2, of: small)),
      workload(small, rows: 10_000),
    ]
  }

  private static func save(rows: Int) -> Loop {
    let file = ScratchFile()
    let (saved, store) = launch(file, rows: Entities(Row.list(rows)))
    return summing { _ in
      store.dispatch(action: LikeFirst())
      return flush(saved) ? withExtendedLifetime(file) { store.state.count } : 0
    }
  }

  private static func load(rows: Int) -> Loop {
    let file = ScratchFile()
    let (saved, store) = launch(file, rows: Entities(Row.list(rows)))
    store.dispatch(action: LikeFirst())
    _ = flush(saved)
    return summing { _ in
      let store = launch(file, rows: Entities()).store
      defer { store.lifetime.end() }
      return store.state.count
    }
  }

  private static func plainSave(rows: Int) -> Loop {
    let file = ScratchFile()
    let list = Row.list(rows)
    return summing { _ in (try? JSONEncoder().encode(list).write(to: file.url, options: .atomic)) == nil ? 0 : rows }
  }

  private static func plainLoad(rows: Int) -> Loop {
    let file = ScratchFile()
    try? JSONEncoder().encode(Row.list(rows)).write(to: file.url)
    return summing { _ in (try? JSONDecoder().decode([Row].self, from: Data(contentsOf: file.url)).count) ?? 0 }
  }

  private static func launch(
    _ file: ScratchFile, rows: Entities<Row>
  ) -> (saved: Persistence<Entities<Row>>, store: Store<Entities<Row>>) {
    let saved = Persistence<Entities<Row>>(in: FileStorage(file.url), slices: ["rows": .at(\.self)]) { print($0) }
    return (saved, Store(with: rows, reducer: LikeFirst.any, persistence: saved))
  }

  private static func flush(_ saved: Persistence<Entities<Row>>) -> Bool {
    waitFor { try await saved.flush() } != nil
  }
}

private struct LikeFirst: StoreAction, InPlaceReducer {
  static func reduce(into rows: inout Entities<Row>, with action: LikeFirst) { rows[id: 0]?.isLiked.toggle() }
}
