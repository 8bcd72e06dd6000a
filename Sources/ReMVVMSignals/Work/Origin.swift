/// When the running code was set going, so that a store can tell what began before an account ended.
///
/// Time is counted in eras, and a new one begins whenever an account ends. Work, timers, senders and the actions of a
/// saved store each have an origin. Code that has none, such as a button's handler, is always of the present.
@MainActor package final class Origin {
  /// It only ever grows, so one count serves every store.
  package private(set) static var presentEra: Int = 0
  private static let storage: TaskLocal<Origin?> = TaskLocal(wrappedValue: nil)

  package var era: Int
  /// Whether work that starts here is as old as this. That is so where it may be handed a result from back then, and
  /// not for a stream or a timer, or a network monitor could never start anything new.
  package var isHandedOn: Bool = false
  /// Whether this code has itself ended an account.
  package private(set) var hasBegunEra: Bool = false
  private var barredCount: Int = 0
  /// For an action, the work or sender that dispatched it, directly or through other actions.
  private let source: Origin?

  /// The origin of work, a timer or a sender that is made now.
  package init() {
    era = Self.current.flatMap { $0.isHandedOn ? $0.era : nil } ?? Self.presentEra
    source = nil
  }

  /// The origin of an action that `dispatcher` dispatches now.
  package init(ofActionFrom dispatcher: Origin?) {
    era = dispatcher?.era ?? Self.presentEra
    isHandedOn = dispatcher?.isHandedOn ?? true
    source = dispatcher?.source ?? dispatcher
  }

  package static var current: Origin? { storage.wrappedValue }

  /// The era of the running code.
  package static var currentEra: Int { current?.era ?? presentEra }

  package static func with<Value>(_ origin: Origin?, _ body: () -> Value) -> Value {
    storage.withValue(origin, operation: body)
  }

  /// Begins a new era, and returns it.
  package static func beginEra() -> Int {
    presentEra += 1
    return presentEra
  }

  /// Counts an action that was too late to change the state, and returns how many its source has had.
  package func countBarredAction() -> Int {
    (source ?? self).barredCount += 1
    return (source ?? self).barredCount
  }

  /// Call for the code that has ended an account, which goes on in the new era: a logout may well sign someone in.
  package func enterNewEra() {
    for origin in [self, source] {
      origin?.era = Self.presentEra
      origin?.hasBegunEra = true
    }
  }
}
