/// Makes changes inside a toolkit's animation, so that code which knows no toolkit can have them animated.
///
///     let animator = Animator { changes in withAnimation(.spring) { changes() } }
///
///     dispatcher.animated(animator).dispatch(action: Archive(id: id))
///     pager.refresh()?.animated(animator)
///     isExpanded.animated(animator).bind(to: panel, \.isHidden, in: lifetime)
///
/// `ReMVVMSwiftUI` and `ReMVVMUIKit` each have one ready-made.
public struct Animator: Sendable {
  private let wrap: @MainActor (@escaping @MainActor () -> Void) -> Void
  private let site: CallSite

  /// Makes an animator from a closure that calls `changes` once, before it returns.
  ///
  /// If it has not by then, that is reported as ``Misuse`` and the changes are made with no animation. Further calls do
  /// nothing.
  public init(
    fileID: StaticString = #fileID, line: UInt = #line,
    _ wrap: @escaping @MainActor (_ changes: @escaping @MainActor () -> Void) -> Void
  ) {
    self.wrap = wrap
    site = CallSite(fileID, line)
  }

  /// Runs `changes` inside the animation, and notifies the subscribers of what it sets there too.
  ///
  ///     animator { model.isExpanded.toggle() }
  ///
  /// That includes the subscribers of a `CurrentValue(observing:)`, who would otherwise wait for a later turn.
  @MainActor public func callAsFunction(_ changes: @escaping @MainActor () -> Void) {
    var pending = Optional(changes)
    @MainActor func perform() {
      guard let changes = pending.take() else { return }
      // The caller may be a subscriber. Deliveries that waited for it would come after the animation's closure.
      Graph.withOwnDeliveryQueue { EditBatch.propagatingAtOnce(changes) }
    }
    wrap(perform)
    guard pending != nil else { return }
    Misuse.report(
      "An animator returned without making its changes, so they were not animated.",
      remedy: "Call `changes` before the animator's closure returns.", at: site)
    perform()
  }
}

extension SignalProtocol {
  /// Sends each value inside `animator`, with all that its subscriber does.
  ///
  /// What is sent during the subscription itself, such as a current value's first value, is not animated.
  public func animated(_ animator: Animator) -> AnySignal<Value, Failure> {
    chained { stream, sink in
      var isSubscribed = false
      @MainActor func send(_ value: Value) {
        guard isSubscribed else { return sink.send(value) }
        // Bindings that feed one another each nest an animator.
        CallChain.pass { animator { sink.send(value) } }
      }
      stream.subscribe(in: sink.scope, send) { failure in CallChain.pass { sink.finish(failure) } }
      isSubscribed = true
    }
  }
}

extension Work {
  /// Delivers the result or the error inside `animator`, in place of any earlier one, and returns this work.
  ///
  ///     Button("Reload") { model.reload().animated(.swiftUI()) }
  ///
  /// Work starts on a later turn, so a call straight after `run` is never too late.
  @discardableResult public func animated(_ animator: Animator) -> Work {
    if !isFinished { wrapDelivery = animator.callAsFunction }
    return self
  }
}
