/// Sends the latest values of all the inputs whenever one of them sends, once each has a value.
///
/// It finishes when all have, or when one finishes without a value. Each send is an update of its own, so for one
/// consistent update from paths that meet, combine current values.
@_disfavoredOverload
@MainActor public func combineLatest<each Input: InfallibleSignal>(
  _ input: repeat each Input
) -> StreamSignal<(repeat (each Input).Value)> {
  combined(repeat (each input).stream)
}

/// Combines two streams just as it does any number. The compiler can specialise this form, which makes it faster.
@_disfavoredOverload
@MainActor @inlinable public func combineLatest<First: InfallibleSignal, Second: InfallibleSignal>(
  _ first: First, _ second: Second
) -> StreamSignal<(First.Value, Second.Value)> {
  first.chained(beside: second.stream) { first, second, sink in
    let combination = Combination(into: sink)
    let left = combination.slot(for: first)
    let right = combination.slot(for: second)
    combination.start { combination.output.send((left.value, right.value)) }
  }
}

/// Sends the latest values of all the inputs whenever one of them sends, once each has a value.
///
/// It finishes when all have, or when one finishes without a value. It fails when any does.
@_disfavoredOverload
@MainActor public func combineLatest<each Input: SignalProtocol>(
  _ input: repeat each Input
) -> PullSignal<(repeat (each Input).Value)> {
  combined(repeat (each input).asPull)
}

@MainActor private func combined<each Value, Failure>(
  _ input: repeat AnySignal<each Value, Failure>
) -> AnySignal<(repeat each Value), Failure> {
  let inputs = (repeat each input)
  var nesting = Nesting()
  for input in repeat each input { nesting = nesting.joined(with: input.nesting) }
  return AnySignal(over: nesting) { sink in
    let combination = Combination(into: sink)
    let slots = (repeat combination.slot(for: each inputs))
    combination.start {
      let values = (repeat (each slots).value)
      combination.output.send(values)
    }
  }
}

/// What one run of `combineLatest` knows of its inputs, whatever their types.
@MainActor @usableFromInline final class Combination<Output, Failure: Error> {
  @MainActor @usableFromInline final class Slot<Value> {
    @usableFromInline var latest: Value?

    @inlinable init() {}

    /// Safe, since a combination sends only once every slot is filled.
    @inlinable var value: Value { latest! }
  }

  @usableFromInline let output: SerialSink<Output, Failure>
  @usableFromInline var unstarted: [@MainActor (@escaping @MainActor () -> Void) -> Void] = []
  @usableFromInline var emptySlots: Int = 0
  @usableFromInline var running: Int = 0

  @inlinable init(into sink: Sink<Output, Failure>) {
    output = SerialSink(sink)
  }

  @inlinable func slot<Value>(for input: AnySignal<Value, Failure>) -> Slot<Value> {
    let slot = Slot<Value>()
    emptySlots += 1
    running += 1
    unstarted.append { [self] send in
      input.subscribe(in: output.sink.scope) { [self] value in
        // The old value is released last, since its `deinit` may send to another input.
        let old = exchange(&slot.latest, with: value)
        if old == nil { emptySlots -= 1 }
        if emptySlots == 0 { send() }
        extendLifetime(old)
      } finish: { [self] failure in
        running -= 1
        if failure != nil || running == 0 || slot.latest == nil { output.finish(failure) }
      }
    }
    return slot
  }

  @inlinable func start(send: @escaping @MainActor () -> Void) {
    for subscribe in exchange(&unstarted, with: []) { subscribe(send) }
  }
}
