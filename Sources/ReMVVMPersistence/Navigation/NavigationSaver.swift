import Foundation

/// Hands navigation to a writer as one slice.
///
/// A change costs no encoding of the whole: that waits for the write. Each new route is encoded once, by itself, so that
/// one which cannot be is reported at the change that brings it.
@MainActor final class NavigationSaver<Saved: Codable & Equatable> {
  private weak var writer: StateWriter?
  private weak var slice: TrackedSlice<Data?>?
  private let name: String
  private var last: Saved?
  /// The screens that could be encoded at the last save, in its order.
  private var checked: [NavigationID?] = []

  /// `nil` if a slice of the state has that name.
  init?(named name: String, in writer: StateWriter, until lifetime: Lifetime) {
    guard let slice = writer.rawSlice(name) else { return nil }
    self.name = name
    self.writer = writer
    self.slice = slice
    lifetime.onEnd { [weak writer] in writer?.refusals[name] = nil }
  }

  /// Calls `body` with what was saved, if anything was. It returns the errors of the routes that it had to leave out.
  func restore(_ body: (Saved) throws -> [any Error]) {
    do {
      guard let json = try slice?.newest() ?? nil else { return }
      let cuts = try JSON.read(json) { try body(Saved(from: $0)) }
      for cut in cuts { writer?.report(cut, whileTryingTo: "restore all of \"\(name)\" from") }
    } catch {
      writer?.report(error, whileTryingTo: "restore \"\(name)\" from")
    }
  }

  func save(_ saved: Saved, screens: [SavedScreen], isCleared: Bool = false) {
    guard let writer, let slice else { return }
    do {
      let ids = screens.map(\.id)
      let start = zip(ids, checked).prefix(while: ==).count
      let moved = Set(checked[start...])
      for screen in screens[start...] where !moved.contains(screen.id) {
        // As deep as it lies in the file, since that counts towards the limit on nesting.
        try JSON.readBack(JSON.Anything.self, from: JSON.encode([[[[[[[screen]]]]]]]), subject: "it")
      }
      checked = ids
      writer.refusals[name] = nil
      let previous = exchange(&last, with: saved)
      guard previous != saved, !isCleared else { return }
      guard try previous != nil || JSON.encode(saved) != slice.newest() ?? nil else { return }
      slice.change(lazily: { try JSON.encode(saved) })
      writer.saveSoon()
    } catch {
      let problem = PersistenceFailure(.encoding, "a route in \"\(name)\" cannot be encoded", because: error)
      writer.refusals[name] = writer.failure(problem, "save")
      writer.report(problem, whileTryingTo: "save")
    }
  }
}
