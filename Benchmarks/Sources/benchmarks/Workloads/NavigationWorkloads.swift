import ReMVVM
import ReMVVMPersistence

// A push on a stack of 100, with a host and saved navigation. The figure includes the pop that makes room for the next.
// Plain Swift has nothing like it, so there is no baseline.
extension Workload {
  static let navigation: [Workload] = [
    Workload(
      name: "push", budgets: [.instructions(atMost: 1_000_000)], countedOperations: 64, checksum: 101, library: push)
  ]

  private static func push() -> Loop {
    let file = ScratchFile()
    let saved = Persistence<Int>(in: FileStorage(file.url), slices: [:]) { print($0) }
    let store = Store(with: 0, persistence: saved)
    let routes = Routes()
    routes.screen(PageRoute.self) { $0 }
    let navigator = Navigator(store: store, routes: routes, showing: .stack(PageRoute(number: 0)))
    saved.attach(navigator, routes: ["page": PageRoute.self])
    let host = InstantHost(navigator)
    for number in 1..<100 { navigator.top.router.push(PageRoute(number: number)) }
    return summing { iteration in
      navigator.top.router.push(PageRoute(number: 100 + iteration))
      defer { navigator.top.router.close() }
      return withExtendedLifetime((file, store, saved)) { host.reconciler.shown.topStack?.entries.count ?? 0 }
    }
  }
}

private struct PageRoute: Route, Codable {
  let number: Int
}

@MainActor private final class InstantHost: NavigationHost {
  let reconciler: HostReconciler

  init(_ navigator: Navigator) {
    reconciler = HostReconciler(navigator: navigator)
    reconciler.start(self)
  }

  func perform(_ step: HostStep, completion: @escaping @MainActor () -> Void) -> Bool {
    completion()
    return true
  }
}
