extension Explorer {
  struct AccountRules {
    let texts: KeyValuePairs<String, String>
    let current: @MainActor (App) -> String?
    let switchTo: @MainActor (App, String) async throws -> Void
    let logOut: @MainActor (App) async throws -> Void
  }

  /// Lets a logout and a change of account happen at any moment, and checks that no account sees another's data.
  ///
  ///     explorer.accounts(
  ///       ["ada": "Ada's order", "grace": "Grace's order"], current: { $0.saved.account },
  ///       switchTo: { try await $0.saved.switchAccount(to: $1) }, logOut: { try await $0.saved.logOut() })
  ///
  /// After every step it looks for the other accounts' texts in the store's state, the routes and alerts, and what each
  /// view model stores. It does not look into other objects. An exploration fails if it never finds an account's own text.
  ///
  /// - Parameters:
  ///   - texts: Each account's id, and a text that only its data has, as when a stub server puts it in every reply.
  ///   - current: The account that is signed in, if any.
  ///   - switchTo: Signs in to an account, whether or not another is in use.
  ///   - logOut: Logs out of the account that is in use.
  public func accounts(
    _ texts: KeyValuePairs<String, String>, current: @escaping @MainActor (App) -> String?,
    switchTo: @escaping @MainActor (App, String) async throws -> Void,
    logOut: @escaping @MainActor (App) async throws -> Void
  ) {
    accountRules = AccountRules(texts: texts, current: current, switchTo: switchTo, logOut: logOut)
  }
}

extension Run {
  func accountChoices(of app: App) -> [Choice] {
    guard let rules = explorer.accountRules else { return [] }
    let current = rules.current(app)
    func choice(_ name: String, _ move: @escaping @MainActor () async throws -> Void) -> Choice {
      Choice(.account, name, origin: (Self.launchNode, name)) { [self] in start(name, in: lifetime, move) }
    }
    let switches = rules.texts.map(\.key).filter { $0 != current }.map { account in
      choice("Switch to the account '\(account)'") { try await rules.switchTo(app, account) }
    }
    return switches + (current == nil ? [] : [choice("Log out") { try await rules.logOut(app) }])
  }

  func checkAccounts(of app: App) {
    guard let rules = explorer.accountRules else { return }
    let current = rules.current(app)
    for (place, text) in visibleTexts() {
      for (account, own) in rules.texts where text.contains(own) {
        guard account != current else {
          coverage.hasSeenAccountText = true
          continue
        }
        let viewer = current.map { "the account '\($0)'" } ?? "nobody"
        let message = "While \(viewer) is signed in, \(place) has data of '\(account)': \(text.asLiteral)"
        return report(Finding(kind: "account data in \(place)", message: message))
      }
    }
  }

  private func visibleTexts() -> [(place: String, text: String)] {
    var roots: [(place: String, value: Any)] = []
    if let state = hosts.first?.navigator.provider.store?.state(as: Any.self) { roots.append(("the state", state)) }
    for navigator in hosts.map(\.navigator) {
      roots.append(("the navigation", navigator.state))
      let viewModels = navigator.state.entries.compactMap { navigator.entry($0.id)?.viewModel }
      roots += viewModels.map { ("\(type(of: $0))", $0) }
    }
    return roots.flatMap { place, root in
      var texts: [(place: String, text: String)] = []
      var unvisited = [(value: root, isRoot: true)]
      while let (value, isRoot) = unvisited.popLast() {
        if type(of: value) == String.self, let text = value as? String {
          texts.append((place, text))
        } else if case let mirror = Mirror(reflecting: value), isRoot || mirror.displayStyle != .class {
          unvisited += mirror.childrenIncludingInherited.map { ($0.value, false) }
        }
      }
      // A dictionary's order would make the message differ from run to run.
      return texts.sorted { $0.text < $1.text }
    }
  }
}
