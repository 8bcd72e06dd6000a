import Foundation

/// One call of `clear`.
package struct Erasure: Sendable {
  /// Tells this clear from every other.
  let stamp: Int64 = .random(in: 1 ... .max)
  /// The slices that the caller has, whether or not they are stored yet.
  let knownNames: Set<String>
  private let filter: (@Sendable (String) -> Bool)?

  package init(where filter: (@Sendable (String) -> Bool)? = nil, knownNames: Set<String> = []) {
    self.filter = filter
    self.knownNames = knownNames
  }

  package var isTotal: Bool { filter == nil }

  /// Whether it picks slices that the caller has never heard of, as a logout that names only what it keeps does.
  var coversUnknownSlices: Bool { covers("\(stamp)") }

  /// The first screens may show any slice's data.
  package func covers(_ name: String) -> Bool {
    name == FirstScreens.sliceName || !name.isReservedSliceName && filter?(name) != false
  }
}

/// Says which clear each slice last had. It is kept in the storage, for the other processes to find.
///
/// Without it they could not tell a logout, after which their data must go, from a deleted file, which they must write
/// again.
package struct ClearMarks: Codable, Sendable {
  package static let sliceName: String = "remvvm.clears"

  /// The stamp of every slice that is not listed. It is 0 until there has been a clear.
  private var others: Int64 = 0
  /// By a hash of the slice's name, since that may be the user's data too.
  private var slices: [String: Int64] = [:]

  /// Marks that cannot be read count as none.
  package init(json: Data? = nil) {
    if let json, let marks = try? JSON.decode(Self.self, from: json) { self = marks }
  }

  package var json: Data { get throws { try JSON.encode(self) } }

  /// Whether the slice has had a clear that `earlier` does not know of.
  func hasCleared(_ name: String, since earlier: ClearMarks = ClearMarks()) -> Bool {
    stamp(of: name) != 0 && stamp(of: name) != earlier.stamp(of: name)
  }

  func hasClearedUnknownSlices(since earlier: ClearMarks) -> Bool { others != 0 && others != earlier.others }

  package func adding(_ erasure: Erasure, storedNames: some Sequence<String>) -> ClearMarks {
    var marks = self
    if erasure.coversUnknownSlices {
      marks.others = erasure.stamp
      marks.slices = [:]
    }
    for name in erasure.knownNames.union(storedNames) where !name.isReservedSliceName {
      let stamp = erasure.covers(name) ? erasure.stamp : stamp(of: name)
      marks.slices[name.stableHash] = stamp == marks.others ? nil : stamp
    }
    return marks
  }

  private func stamp(of name: String) -> Int64 { slices[name.stableHash] ?? others }
}
