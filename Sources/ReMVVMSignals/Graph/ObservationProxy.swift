import Observation

/// Stands for a node in Observation. It is not generic, because key paths into generic classes are slow to make.
@MainActor final class ObservationProxy: Observable {
  private static let keyPath = \ObservationProxy.registrar
  private let registrar = ObservationRegistrar()

  func access() {
    registrar.access(self, keyPath: Self.keyPath)
  }

  func signal() {
    registrar.withMutation(of: self, keyPath: Self.keyPath) {}
  }
}
