/// What `remvvm` means at this point of the program.
@MainActor package enum StoreLookup {
  /// The store that a view model or a coordinator was built for.
  private struct Owner {
    weak var object: AnyObject?
    let dispatcher: Dispatcher
  }

  static let scoped: TaskLocal<ViewModelProvider?> = TaskLocal(wrappedValue: nil)
  /// The only strong reference that the library keeps to a store. The app asks for it with `ReMVVM.initialize`.
  static var appWide: (any AnyStore)?
  /// `ReMVVMDriven` asks for no stored property, so an object has nowhere to keep this itself.
  private static var owners: [ObjectIdentifier: Owner] = [:]
  /// A struct has no identity, so it is known only by its type. These are the stores that each was built for.
  private static var ownersByType: [ObjectIdentifier: [Dispatcher]] = [:]

  /// Lets a newly built object find its store through `remvvm` later on.
  static func setOwner(of built: Any, to dispatcher: Dispatcher) {
    guard built is any ReMVVMDriven else { return }
    guard let object = classInstance(built) else {
      let others = ownersByType[ObjectIdentifier(type(of: built))]?.filter { $0.store != nil && $0 !== dispatcher }
      ownersByType[ObjectIdentifier(type(of: built))] = (others ?? []) + [dispatcher]
      return
    }
    owners.sweepIfFull { $0.object != nil }
    owners[ObjectIdentifier(object)] = Owner(object: object, dispatcher: dispatcher)
  }

  /// - Parameter user: The object that asks, if there is one.
  package static func provider(for user: Any? = nil, at site: CallSite) -> ViewModelProvider {
    // A new object may have the address of a deallocated one.
    if let owner = user.flatMap(classInstance).flatMap({ owners[ObjectIdentifier($0)] }), owner.object != nil {
      return ViewModelProvider(dispatcher: owner.dispatcher)
    }
    if let provider = scoped.wrappedValue { return provider }
    guard let dispatcher = user.flatMap({ owner(ofStruct: type(of: $0), at: site) }) ?? appWide?.dispatcher else {
      Misuse.stop(
        "`remvvm` was used where no store has been named.",
        remedy: "Call `ReMVVM.initialize(with: store)` at launch, or wrap the code in `ReMVVM.using(store) { … }`. "
          + "A view model that a navigator or a provider builds can instead keep `let remvvm = Self.remvvm`.",
        at: site)
    }
    return ViewModelProvider(dispatcher: dispatcher)
  }

  private static func owner(ofStruct type: Any.Type, at site: CallSite) -> Dispatcher? {
    guard let all = ownersByType[ObjectIdentifier(type)] else { return nil }
    let live = all.filter { $0.store != nil }
    if live.count > 1 {
      Misuse.report(
        "\(type) is a struct that was built for several stores, so `remvvm` cannot tell which one it belongs to.",
        remedy: "Give it `let remvvm = Self.remvvm`.", at: site)
    }
    return live.last ?? all.last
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
