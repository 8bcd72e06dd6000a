import Observation
import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Observable private final class Panel {
  var height = 0
}

private struct Add: StoreAction {
  let amount: Int
}

/// Notes values, with a star for those that come inside its animator.
@MainActor private final class Stage {
  private(set) var notes: [String] = []
  private var isAnimating = false

  var animator: Animator {
    Animator { [self] changes in
      let outer = exchange(&isAnimating, with: true)
      changes()
      isAnimating = outer
    }
  }

  func note(_ value: Any) {
    notes.append("\(value)\(isAnimating ? "*" : "")")
  }
}

@MainActor @Suite(.remvvm) struct AnimatorTests {
  private let stage = Stage()
  let lifetime = Lifetime()

  private func makeStore(_ middleware: any AnyMiddleware...) -> Store<Int> {
    let reducer = AnyReducer { (count: inout Int, action: Add) in count += action.amount }
    let store = Store(with: 0, reducer: reducer, middleware: middleware)
    store.signal.skip(1).subscribe(in: lifetime, stage.note)
    return store
  }

  @Test(arguments: Caller.allCases)
  func aDispatchIsAnimatedWhereverItIsCalledFrom(caller: Caller) {
    let store = makeStore()
    caller.call {
      store.dispatcher.animated(stage.animator).dispatch(action: Add(amount: 1))
      store.dispatch(action: Add(amount: 1))
    }
    #expect(stage.notes == ["1*", "2"])
  }

  @Test func aQueuedActionIsAnimatedInItsTurnAndItsFollowUpsAreNot() {
    defer { lifetime.end() }
    let store = makeStore()
    store.signal.subscribe(in: lifetime) { [dispatcher = store.dispatcher] count in
      if count == 1 { dispatcher.animated(stage.animator).dispatch(action: Add(amount: 1)) }
      if count == 2 { dispatcher.dispatch(action: Add(amount: 1)) }
    }
    store.dispatch(action: Add(amount: 1))
    #expect(stage.notes == ["1", "2*", "3"])
  }

  @Test func anActionThatMiddlewareDelaysIsStillAnimated() {
    let held = Log<Interceptor<Add, Int>>()
    let store = makeStore(ClosureMiddleware { (_: Int, _: Add, interceptor, _) in held.add(interceptor) })
    store.dispatcher.animated(stage.animator).dispatch(action: Add(amount: 1))
    store.dispatch(action: Add(amount: 10))
    for interceptor in held.values.reversed() { interceptor.next() }
    #expect(stage.notes == ["10", "11*"])
  }

  @Test func anAnimatedDispatcherAnimatesItsWorkItsSenderAndWhatIsMadeFromIt() async {
    let store = makeStore()
    let animated = store.dispatcher.animated(stage.animator)
    await animated.run { Add(amount: 1) }.wait()
    animated.sender.send(Add(amount: 1))
    store.dispatcher.sender.send(Add(amount: 1))
    await lifetime.clock.settle()
    Interactor(store.signal, dispatcher: animated) { _ in Add(amount: 1) }.update { $0 += 1 }
    for limited in [animated.during(\Int.self), store.dispatcher.during(\Int.self).animated(stage.animator)] {
      limited.dispatch(action: Add(amount: 1))
    }
    #expect(stage.notes == ["1*", "2*", "3", "4*", "5*"])
  }

  @Test func aStandInDispatcherIsAnimatedToo() {
    Dispatcher { _ in stage.note("sent") }.animated(stage.animator).dispatch(action: Add(amount: 1))
    #expect(stage.notes == ["sent*"])
  }

  @Test func deliveriesAreAnimatedAfterTheFirstThroughAnyBinding() {
    defer { lifetime.end() }
    let source = ValueSignal(1)
    let target = ValueSignal(0)
    let panel = Panel()
    source.animated(stage.animator).bind(to: target, in: lifetime)
    target.bind(to: panel, \.height, in: lifetime)
    CurrentValue(observing: { panel.height }).subscribe(in: lifetime, stage.note)
    source.value = 2
    #expect(stage.notes == ["1", "2*"])
  }

  @Test func theResultOrErrorOfWorkIsAnimatedWithTheEndOfItsKey() async {
    defer { lifetime.end() }
    CurrentValue(observing: { lifetime.isRunning(key: "load") }).skip(1).subscribe(in: lifetime, stage.note)
    await lifetime.run(key: "load", { stage.note("running") }, then: { stage.note("done") }).animated(stage.animator)
      .wait()
    await lifetime.run({ throw Oops() }, catch: { _ in stage.note("failed") }).animated(stage.animator).wait()
    #expect(stage.notes == ["true", "running", "done*", "false*", "failed*"])
  }

  @Test func anEditOfAModelIsDeliveredOnceInsideTheAnimator() async {
    defer { lifetime.end() }
    let panel = Panel()
    CurrentValue(observing: { [panel.height] as [Any] }).subscribe(in: lifetime) { stage.note($0[0]) }
    stage.animator { panel.height = 1 }
    await lifetime.clock.settle()
    #expect(stage.notes == ["0", "1*"])
  }

  @Test func anEditIsAnimatedThoughAnEarlierOneIsStillWaiting() async {
    defer { lifetime.end() }
    let panel = Panel()
    CurrentValue(observing: { panel.height }).subscribe(in: lifetime, stage.note)
    panel.height = 1
    stage.animator { panel.height = 2 }
    await lifetime.clock.settle()
    #expect(stage.notes == ["0", "2*"])
  }

  @Test func anAnimatorThatPutsOffItsChangesIsReportedAndTheyAreMadeOnce() {
    let store = makeStore()
    let late = Log<@MainActor () -> Void>()
    let reports = misuse { store.dispatcher.animated(Animator(late.add)).dispatch(action: Add(amount: 1)) }
    late.values[0]()
    #expect(store.state == 1 && reports.count == 1 && reports[0].fileID == #fileID)
  }

  @Test(arguments: [true, false])
  func finishedWorkReleasesItsAnimator(isCancelled: Bool) async {
    let work = lifetime.run {}
    await expectReleased {
      let own = Stage()
      work.animated(own.animator)
      if isCancelled { work.cancel() } else { await work.wait() }
      return own
    }
  }
}
