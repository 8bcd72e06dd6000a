import Foundation

/// The saved form of a navigator or of an app's windows.
protocol SavedScreens: Codable, Equatable {
  var screens: [SavedScreen] { get }
}

/// Restores navigation from one slice, and hands its changes over to be saved.
///
/// A change costs no encoding of the whole: that waits for the write. Each new route is encoded once, by itself, so that
/// one which cannot be is reported at the change that brings it.
@MainActor final class ScreenSaver {
  /// What is saved. It retains no navigator.
  struct Subject {
    let navigators: @MainActor () -> [Navigator]
    /// Returns the errors of the routes that it had to leave out.
    let restore: @MainActor (any Decoder, RouteNames, CrashGuard?) throws -> [any Error]
    let capture: @MainActor (RouteNames) -> (any SavedScreens)?
  }

  let name: String

  private let subject: Subject
  private var names: RouteNames
  private let didChange: @MainActor () -> Void
  private let report: @MainActor (any Error, _ verb: String) -> Void
  /// `nil` until the storage has been loaded, and during a switch of account.
  private var slices: RawSlices?
  private var crashGuard: CrashGuard?
  private var last: (any SavedScreens)?
  /// The screens that could be encoded at the last save, in its order.
  private var checked: [NavigationID?] = []

  init(
    _ subject: Subject, as name: String, names: RouteNames, didChange: @escaping @MainActor () -> Void,
    report: @escaping @MainActor (any Error, _ verb: String) -> Void
  ) {
    self.subject = subject
    self.name = name
    self.names = names
    self.didChange = didChange
    self.report = report
  }

  /// Restores what a session has loaded, and saves there from now on.
  func resume(in slices: RawSlices, of storage: any StateStorage, clock: AppClock) {
    guardAgainstCrashes(in: storage, clock: clock)
    do {
      if let crashGuard, crashGuard.hasCrashedRepeatedly {
        crashGuard.begin()
        throw PersistenceFailure(.unknownRoute, "the app has crashed twice just after restoring these screens")
      }
      let cuts = try slices.json(of: name).map { try JSON.read($0) { try subject.restore($0, names, crashGuard) } }
      for cut in cuts ?? [] { report(cut, "restore all of \"\(name)\" from") }
    } catch {
      report(error, "restore \"\(name)\" from")
    }
    self.slices = slices
    last = nil
    save()
  }

  /// The first screen of each tab, and those above it for as long as they remember something. `nil` if there are no windows.
  func captureEarlyScreens(where remembers: (NavigationEntry) -> Bool) -> (any SavedScreens)? {
    var names = names
    for navigator in subject.navigators() {
      let state = navigator.state
      let tabs = state.isForOneRoute ? [] : state.roots.map(\.entries[0].id)
      let early = state.roots.flatMap(\.entries).map(\.id).filter { navigator.entry($0).map(remembers) == true }
      names.leftOut.formUnion(Set(state.lastingScreens.entries.map(\.id)).subtracting(tabs + early))
    }
    return subject.capture(names)
  }

  /// Whatever goes wrong is reported by `resume`, which follows.
  func restoreEarly(from json: String?, of storage: any StateStorage, clock: AppClock) {
    guardAgainstCrashes(in: storage, clock: clock)
    guard let json, crashGuard?.hasCrashedRepeatedly != true else { return }
    _ = try? JSON.read(Data(json.utf8)) { try subject.restore($0, names, crashGuard) }
  }

  private func guardAgainstCrashes(in storage: any StateStorage, clock: AppClock) {
    crashGuard =
      crashGuard
      ?? CrashGuard(of: name, in: storage, clock: clock) { [subject] in
        subject.navigators().contains { $0.state.hasUnrestoredScreens }
      }
  }

  func suspend() {
    slices.take()?.refusals[name] = nil
    crashGuard = nil
  }

  /// Call when the app goes to the background or exits.
  func appDidLeave() {
    // An exit in the middle of building a screen is that screen's doing.
    if !subject.navigators().contains(where: \.store.isBusy) { crashGuard?.didSurvive() }
  }

  /// The screens that are open stay open, but only the first of each root is ever saved again.
  func didClear() {
    let states = subject.navigators().map(\.state.lastingScreens)
    let roots = states.filter { !$0.isForOneRoute }.flatMap(\.roots).map(\.entries[0].id)
    names.leftOut = Set(states.flatMap(\.entries).map(\.id)).subtracting(roots)
    last = subject.capture(names)
  }

  func save() {
    guard let slices, let saved = subject.capture(names) else { return }
    do {
      let screens = saved.screens
      let ids = screens.map(\.id)
      let start = zip(ids, checked).prefix(while: ==).count
      let moved = Set(checked[start...])
      for screen in screens[start...] where !moved.contains(screen.id) {
        // As deep as it lies in the file, since that counts towards the limit on nesting.
        try JSON.readBack(JSON.Anything.self, from: JSON.encodeOfAnyDepth([[[[[[[screen]]]]]]]), subject: "it")
      }
      checked = ids
      slices.refusals[name] = nil
      let previous = exchange(&last, with: saved)
      guard try previous.map({ !saved.isEqual(to: $0) }) ?? (JSON.encode(saved) != slices.json(of: name)) else {
        return
      }
      slices.set(name) { try JSON.encode(saved) }
      didChange()
    } catch {
      let problem = PersistenceFailure(.encoding, "a route in \"\(name)\" cannot be encoded", because: error)
      slices.refusals[name] = problem
      report(problem, "save")
    }
  }

  func follow(_ navigator: Navigator) {
    navigator.willRestore = { [weak self] in self?.crashGuard?.begin() }
    var last = navigator.state
    navigator.store.onCommit(in: navigator.lifetime) { [weak self] _, state in
      if exchange(&last, with: state) != state { self?.save() }
    }
  }
}
