import Observation

/// Represents one node in Observation, and knows whether any tracker is waiting for it to change.
///
/// A tracker has to retain the key path that was accessed in order to match it later. Each proxy has a key path object of
/// its own, so it is tracked exactly while it is not the only owner of that object.
///
/// It is not generic, because key paths into generic classes are slow to make.
@MainActor final class ObservationProxy: Observable {
  private static var lastNumber = 0

  /// Whether this platform's Observation does retain the key path. If not, every read is taken to be tracked.
  private static let canDetectTracking = ObservationProxy().isKeyPathRetainedByTrackers()

  /// No tracker has seen this one. Untracked reads all access it, and so allocate nothing.
  private static var spare = ObservationProxy()
  private static var temporaries: [ObservationProxy] = []

  private let registrar: ObservationRegistrar
  private let number: Int
  private var keyPath: KeyPath<ObservationProxy, Int>
  /// Where its node is in `TrackedNodes`.
  var position: Int?

  private init(registrar: ObservationRegistrar, number: Int) {
    self.registrar = registrar
    self.number = number
    // The argument makes this a new object. A key path without one is a shared constant.
    keyPath = \.[number]
  }

  private convenience init() {
    Self.lastNumber += 1
    self.init(registrar: ObservationRegistrar(), number: Self.lastNumber)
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
  private static func accessTemporary() -> ObservationProxy? {
    let proxy = accessNew()
    proxy?.keepUntilLaterTurn()
    return proxy
  }

  /// A tracker registers only when its closure has returned. If the registrar is gone by then, nothing breaks their
  /// retain cycle.
  func keepUntilLaterTurn() {
    if Self.temporaries.isEmpty { Task { extendLifetime(exchange(&Self.temporaries, with: [])) } }
    Self.temporaries.append(self)
  }
}

// MARK: Hiding reads

extension ObservationProxy {
  /// Equal to a proxy that the tracker around `withoutTracking` has recorded, but with a key path object of its own.
  private static var duplicate: ObservationProxy?

  /// Whether a read that is made now is inside `withoutTracking`, and not inside a tracker that was started within it.
  ///
  /// A tracker keeps a set of key paths. The hidden tracker has one that equals the duplicate's, and so does not retain
  /// that. Any other tracker does.
  static var isReadHidden: Bool {
    guard let duplicate else { return false }
    duplicate.access()
    return !duplicate.isTracked
  }

  fileprivate static func hidingReads<Value>(during body: () -> Value) -> Value {
    guard let recorded = accessTemporary() else { return body() }
    let outer = exchange(&duplicate, with: ObservationProxy(registrar: recorded.registrar, number: recorded.number))
    defer { duplicate = outer }
    return body()
  }
}

/// Runs `body` so that its reads of current values do not count for the view, or other tracker, that is running.
///
/// A tracker that `body` starts works as usual. Observation has no way to hide reads of `@Observable` properties.
@MainActor @usableFromInline package func withoutTracking<Value>(_ body: () -> Value) -> Value {
  let recorder = ReadRecorder.current.take()
  defer { ReadRecorder.current = recorder }
  return ObservationProxy.hidingReads(during: body)
}
