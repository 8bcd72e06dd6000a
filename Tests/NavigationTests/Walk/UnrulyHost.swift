import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

/// A host that does all that the reconciler allows: it ignores vetoes, lets gestures interrupt transitions, reports late,
/// again, or from inside a step, completes twice, and refuses steps.
@MainActor final class UnrulyHost: NavigationHost, WalkHost {
  private struct Stack {
    let id: NavigationID
    var entries: [NavigationID]

    @MainActor init(_ stack: HostStack) {
      id = stack.id
      entries = stack.entries.map(\.id)
    }
  }

  private typealias Report = @MainActor (HostReconciler) -> Void

  private let reconciler: HostReconciler
  private var random = SeededRandom(seed: 7)
  private var roots: [Stack] = []
  private var modals: [Stack] = []
  private var selectedIndex = 0
  private var alert: AlertRequest?

  private var unreported: [Report] = []
  private var lastReport: Report?
  private var completion: (@MainActor () -> Void)?
  private var lastCompletion: (@MainActor () -> Void)?
  private var owesResume = false

  init(_ navigator: Navigator) {
    reconciler = HostReconciler(navigator: navigator)
    reconciler.start(self)
  }

  var shown: WalkSnapshot {
    WalkSnapshot(
      roots: roots.map(\.entries), selectedIndex: selectedIndex, modals: modals.map(\.entries), alertTitle: alert?.title
    )
  }

  func perform(_ step: HostStep, completion: @escaping @MainActor () -> Void) -> Bool {
    #expect(self.completion == nil, "A step began before the last had completed.")
    if random.below(2) == 0 { _ = reportOne() }
    if !roots.isEmpty, random.below(10) == 0 {
      owesResume = true
      return false
    }
    apply(step)
    lastCompletion?()
    if random.below(2) == 0 { self.completion = completion } else { complete(completion) }
    return true
  }

  func makeGesture(using random: inout some RandomNumberGenerator) {
    let stack = modals.last ?? roots[selectedIndex]
    if random.below(5) == 0 {
      lastReport?(reconciler)
    } else if let alert = alert.take() {
      unreported.append { $0.userAnswered(alert.id, with: alert.defaultButton, texts: alert.fields.map(\.text)) }
    } else if modals.isEmpty, random.below(3) == 0 {
      selectedIndex = random.below(roots.count)
      unreported.append { [tab = roots[selectedIndex].id] in $0.userSelectedTab(tab) }
    } else {
      let index = random.below(stack.entries.count)
      switch (index, modals.isEmpty) {
      case (0, true): return
      case (0, false): modals.removeLast()
      case (_, true): roots[selectedIndex].entries.removeSubrange(index...)
      case (_, false): modals[modals.count - 1].entries.removeSubrange(index...)
      }
      unreported.append { $0.userClosed(stack.entries[index]) }
    }
  }

  func completeTransition() -> Bool {
    if let completion = completion.take() {
      complete(completion)
    } else if exchange(&owesResume, with: false) {
      reconciler.resume()
    } else {
      return reportOne()
    }
    return true
  }

  private func complete(_ completion: @escaping @MainActor () -> Void) {
    lastCompletion = completion
    completion()
  }

  private func reportOne() -> Bool {
    guard !unreported.isEmpty else { return false }
    lastReport = unreported.removeFirst()
    lastReport?(reconciler)
    return true
  }

  private func apply(_ step: HostStep) {
    switch step {
    case .setRoot(let stacks, _, let selected):
      #expect(alert == nil)
      roots = stacks.map(Stack.init)
      selectedIndex = roots.firstIndex { $0.id == selected } ?? 0
    case .setStack(let stack, _):
      roots = roots.map { $0.id == stack.id ? Stack(stack) : $0 }
      modals = modals.map { $0.id == stack.id ? Stack(stack) : $0 }
    case .selectTab(let tab):
      selectedIndex = roots.firstIndex { $0.id == tab } ?? 0
    case .present(let stack):
      while reportOne() {}
      #expect(alert == nil && !modals.contains { $0.id == stack.id })
      modals.append(Stack(stack))
    case .dismiss(let id):
      #expect(alert == nil)
      modals = Array(modals.prefix { $0.id != id })
    case .showAlert(let request):
      #expect(alert == nil)
      alert = request
    case .hideAlert(let id):
      if alert?.id == id { alert = nil }
    }
  }
}
