import Foundation

/// The slices of a storage that are not part of the state, as JSON: navigation, and those that the app does not register.
///
/// Of two writers, the later wins.
@MainActor final class RawSlices {
  private struct Slice {
    /// `nil` if it is to be removed.
    var json: Data?
    var isOutdated: Bool
    /// Whether this process has changed it, so that a load must not replace it.
    var isEdited: Bool = false
  }

  /// The slices whose newest value could not be handed over, and why. While there are any, a flush fails.
  var refusals: [String: PersistenceFailure] = [:]

  private var slices: [String: Slice] = [:]
  /// Changes that are encoded only when they are needed.
  private var edits: [String: @MainActor () throws -> Data] = [:]

  var names: Set<String> { Set(slices.keys).union(edits.keys) }

  var needsSave: Bool { !edits.isEmpty || slices.values.contains(where: \.isOutdated) }

  func json(of name: String) throws -> Data? {
    if let json = try edits[name]?(), json != slices[name]?.json {
      slices[name] = Slice(json: json, isOutdated: true, isEdited: true)
    }
    edits[name] = nil
    return slices[name]?.json
  }

  func set(_ name: String, lazilyTo make: @escaping @MainActor () throws -> Data) {
    edits[name] = make
  }

  func contains(_ name: String) -> Bool { slices[name]?.json != nil }

  /// Removes it from the storage too.
  func delete(_ name: String) {
    edits[name] = nil
    if contains(name) { slices[name] = Slice(json: nil, isOutdated: true, isEdited: true) }
  }

  func remove(where isRemoved: (String) -> Bool) {
    for name in names.union(refusals.keys) where isRemoved(name) {
      slices[name] = nil
      edits[name] = nil
      refusals[name] = nil
    }
  }

  /// Call when the storage no longer has them, so that they are written again.
  func didLose(where isLost: (String) -> Bool) {
    for name in slices.keys where isLost(name) { slices[name]?.isOutdated = true }
  }

  func takeIn(_ loaded: LoadedState, values: [String: Data], except isLeftOut: (String) -> Bool) {
    didLose { loaded.revisions[$0] == nil }
    let names = Set(loaded.revisions.keys).union(loaded.slices.keys)
    for name in names where !isLeftOut(name) && slices[name]?.isEdited != true {
      if loaded.removed.contains(name) {
        slices[name] = Slice(json: nil, isOutdated: true)
      } else if let json = values[name] {
        slices[name] = Slice(json: json, isOutdated: loaded.slices[name]?.origin != .storage)
      } else {
        slices[name] = nil
      }
    }
  }

  /// What the storage lacks. `nil` removes a slice.
  func changes() throws -> [String: Data?] {
    for name in edits.keys { _ = try json(of: name) }
    return slices.filter(\.value.isOutdated).mapValues(\.json)
  }

  func didSave(_ changes: [String: Data?]) {
    for (name, json) in changes where slices[name]?.json == json {
      slices[name] = json.map { Slice(json: $0, isOutdated: false) }
    }
  }
}
