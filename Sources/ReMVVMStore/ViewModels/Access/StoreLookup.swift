/// What `remvvm` means at this point of the program.
@MainActor package enum StoreLookup {
  /// The store that a view model or a coordinator was built for.
  private struct Owner {
    weak var object: AnyObject?
    weak var dispatcher: Dispatcher?
  }

  static let scoped: TaskLocal<ViewModelProvider?> = TaskLocal(wrappedValue: nil)
  /// The only strong reference that the library keeps to a store. The app asks for it with `ReMVVM.initialize`.
  static var appWide: (any AnyStore)?
  /// `ReMVVMDriven` asks for no stored property, so an object has nowhere to keep this itself.
  private static var owners: [ObjectIdentifier: Owner] = [:]

  /// Lets a newly built object find its store through `remvvm` later on.
  static func setOwner(of built: Any, to dispatcher: Dispatcher) {
    guard built is any ReMVVMDriven, let object = classInstance(built) else { return }
    owners.sweepIfFull { $0.object != nil }
    owners[ObjectIdentifier(object)] = Owner(object: object, dispatcher: dispatcher)
  }

  /// - Parameter user: The object that asks, if there is one.
  package static func provider(for user: Any? = nil, at site: CallSite) -> ViewModelProvider {
    if let provider = scoped.wrappedValue { return provider }
    // A new object may have the address of a deallocated one.
    let owner = user.flatMap(classInstance).flatMap { owners[ObjectIdentifier($0)] }
    guard let dispatcher = appWide?.dispatcher ?? (owner?.object == nil ? nil : owner?.dispatcher) else {
      Misuse.stop(
        "`remvvm` was used where no store has been named.",
        remedy: "Call `ReMVVM.initialize(with: store)` at launch, or wrap the code in `ReMVVM.using(store) { … }`. "
          + "A view model that a navigator or a provider builds can instead keep `let remvvm = Self.remvvm`.",
        at: site)
    }
    return ViewModelProvider(dispatcher: dispatcher)
  }
}

/// A cast to `AnyObject` alone would box a struct.
func classInstance(_ value: Any) -> AnyObject? { type(of: value) is AnyClass ? value as AnyObject : nil }

/// The building of a view model, a coordinator or a screen's view.
@MainActor final class Build {
  /// That of its context.
  let lifetime: Lifetime?
  /// Set for a view.
  let entry: NavigationEntry?

  init(lifetime: Lifetime?, entry: NavigationEntry?) {
    self.lifetime = lifetime
    self.entry = entry
  }
}
