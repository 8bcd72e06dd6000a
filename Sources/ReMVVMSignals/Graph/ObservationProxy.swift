import Observation

/// Represents one node in Observation, and knows whether any tracker is waiting for it to change.
///
/// A tracker has to retain the key path that was accessed in order to match it later. Each proxy has a key path object of
/// its own, so it is tracked exactly while it is not the only owner of that object.
///
/// It is not generic, because key paths into generic classes are slow to make.
@MainActor final class ObservationProxy: Observable {
  /// Whether this platform's Observation does retain the key path. If not, every read is taken to be tracked.
  private static let canDetectTracking: Bool = ObservationProxy().isKeyPathRetainedByTrackers()

  /// No tracker has seen this one. Untracked reads all access it, and so allocate nothing.
  private static var spare: ObservationProxy = ObservationProxy()

  private let registrar: ObservationRegistrar
  /// The argument makes this a new object. A key path without one is a shared constant.
  private var keyPath: KeyPath<ObservationProxy, Int> = \.[0]

  private init(registrar: ObservationRegistrar = ObservationRegistrar()) {
    self.registrar = registrar
  }

  private nonisolated subscript(number: Int) -> Int { number }

  var isTracked: Bool { !isKnownUniquelyReferenced(&keyPath) || !Self.canDetectTracking }

  func access() {
    registrar.access(self, keyPath: keyPath)
  }

  func notifyTrackers() {
    let keyPath = keyPath
    registrar.withMutation(of: self, keyPath: keyPath) {}
  }

  private func isKeyPathRetainedByTrackers() -> Bool {
    withObservationTracking({ access() }, onChange: {})
    defer { notifyTrackers() }
    return !isKnownUniquelyReferenced(&keyPath)
  }

  /// Accesses a new proxy, and returns it if a tracker has recorded the access.
  static func accessNew() -> ObservationProxy? {
    spare.access()
    return spare.isTracked ? exchange(&spare, with: ObservationProxy()) : nil
  }

  /// Whether a read that is made now would be tracked.
  static var isTrackingReads: Bool { accessTemporary() != nil }

  /// Like `accessNew`, for a proxy that no node will own.
  static func accessTemporary() -> ObservationProxy? {
    let proxy = accessNew()
    proxy?.keepUntilLaterTurn()
    return proxy
  }

  /// A tracker registers only when its closure has returned. If the registrar is gone by then, nothing breaks their
  /// retain cycle.
  func keepUntilLaterTurn() {
    Task { extendLifetime(self) }
  }

  /// A proxy that equals this one, but has a key path object of its own.
  func makeDuplicate() -> ObservationProxy { ObservationProxy(registrar: registrar) }

  /// Whether a read that is made now is inside `withoutTracking`, and not inside a tracker that was started within it.
  ///
  /// A tracker keeps a set of key paths. The hidden tracker has one that equals the duplicate's, and so does not retain
  /// that. Any other tracker does.
  static var isReadHidden: Bool {
    guard let duplicate = Graph.reader.duplicate else { return false }
    duplicate.access()
    return !duplicate.isTracked
  }
}
