/// The saved form of a window's navigation.
struct SavedNavigation: Codable {
  /// A route's value is decoded only once its name has given its type, and so only while its decoder is valid.
  struct Screen: Codable {
    enum Value {
      case route(any Encodable)
      case saved(any Decoder)
    }

    let route: String
    let value: Value

    init(route: String, value: any Encodable) {
      (self.route, self.value) = (route, .route(value))
    }

    init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: JSON.Key.self)
      route = try fields.decode(String.self, forKey: "route")
      _ = try fields.decodeNil(forKey: "value")  // Throws if it is missing.
      value = .saved(try fields.superDecoder(forKey: "value"))
    }

    func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: JSON.Key.self)
      try fields.encode(route, forKey: "route")
      if case .route(let value) = value { try fields.encode(value, forKey: "value") }
    }
  }

  struct Modal: Codable {
    enum Style: String, Codable {
      case sheet
      case fullScreen
    }

    let style: Style
    let stack: [Screen]
  }

  let roots: [[Screen]]
  let selected: Int
  let modals: [Modal]
}

@MainActor extension SavedNavigation {
  init(_ state: NavigationState, names: RouteNames) {
    let kept = Self.convertPrefixes(
      roots: state.roots.map(\.entries), selected: state.selectedIndex, modals: state.modals.map(\.stack.entries)
    ) { $0.isAwaited ? nil : names.save($0.route) }
    roots = kept.roots
    selected = state.selectedIndex
    modals = zip(state.modals, kept.modals).map { Modal(style: $0.style == .sheet ? .sheet : .fullScreen, stack: $1) }
  }

  /// The state to restore into a navigator that shows `current`, and the error of the first route that was left out.
  func state(over current: NavigationState, names: RouteNames) throws -> (NavigationState, cut: (any Error)?) {
    guard roots.indices.contains(selected), !modals.contains(where: \.stack.isEmpty) else {
      throw PersistenceFailure(.damaged, "it selects a tab that it does not have, or has an empty modal")
    }
    var reason: (any Error)?
    let kept = Self.convertPrefixes(roots: roots, selected: selected, modals: modals.map(\.stack)) {
      screen -> NavigationState.Entry? in
      do {
        return NavigationState.Entry(try names.restore(screen))
      } catch {
        reason = reason ?? error
        return nil
      }
    }
    // If nothing is left of the saved tab, the current tab stays selected.
    let first = kept.roots[selected].isEmpty ? [current.roots[current.selectedIndex]] : []
    let state = NavigationState(
      roots: first + kept.roots.filter { !$0.isEmpty }.map(NavigationState.Stack.init), hasTabs: current.hasTabs,
      selectedIndex: first.isEmpty ? kept.roots[..<selected].count { !$0.isEmpty } : 0,
      modals: zip(modals, kept.modals).map { .init(.init($1), as: $0.style == .sheet ? .sheet : .fullScreen) })
    return (state, reason)
  }

  /// Converts each stack up to the first screen for which `convert` returns `nil`.
  ///
  /// A modal is kept only if the selected stack and every modal below it were converted in full, since it would
  /// otherwise appear above a screen that did not present it.
  private static func convertPrefixes<Old, New>(
    roots: [[Old]], selected: Int, modals: [[Old]], convert: (Old) -> New?
  ) -> (roots: [[New]], modals: [[New]]) {
    var stacks: [[New]] = []
    for stack in roots + modals {
      var kept: [New] = []
      for screen in stack {
        guard let new = convert(screen) else { break }
        kept.append(new)
      }
      stacks.append(kept)
    }
    var keptModals: [[New]] = []
    var isWhole = !stacks[selected].isEmpty && stacks[selected].count == roots[selected].count
    for (kept, modal) in zip(stacks[roots.count...], modals) where isWhole {
      if !kept.isEmpty { keptModals.append(kept) }
      isWhole = kept.count == modal.count
    }
    return (Array(stacks[..<roots.count]), keptModals)
  }
}
