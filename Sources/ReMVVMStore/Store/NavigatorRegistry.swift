/// The navigators of a store, held weakly. Their type belongs to a higher module, so it is not named here.
@MainActor @usableFromInline package final class NavigatorRegistry {
  private struct WeakReference {
    weak var object: AnyObject?
  }

  private var references: [WeakReference] = []

  @usableFromInline init() {}

  package func add(_ navigator: AnyObject) {
    references.removeAll { $0.object == nil }
    references.append(WeakReference(object: navigator))
  }

  package func all<Navigator: AnyObject>(_: Navigator.Type) -> [Navigator] {
    references.compactMap { $0.object as? Navigator }
  }
}
