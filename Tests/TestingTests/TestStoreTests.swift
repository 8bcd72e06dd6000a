import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

private struct Tally {
  var total = 0
}

private struct Add: StoreAction {
  let amount: Int
}

/// Carries what its middleware is to do.
private struct Script: StoreAction {
  let run: @MainActor (Interceptor<Script, Tally>, Dispatcher) -> Void
}

private enum AddReducer: InPlaceReducer {
  static func reduce(into state: inout Tally, with action: Add) { state.total += action.amount }
}

private enum ScriptReducer: InPlaceReducer {
  static func reduce(into state: inout Tally, with action: Script) { state.total += 100 }
}

private struct Scripted: Middleware {
  func onNext(for state: Tally, action: Script, interceptor: Interceptor<Script, Tally>, dispatcher: Dispatcher) {
    action.run(interceptor, dispatcher)
  }
}

@MainActor struct TestStoreTests {
  private let reducer = AnyReducer(with: [AddReducer.any, ScriptReducer.any])
  private let addTwice = Script { interceptor, dispatcher in
    interceptor.next()
    dispatcher.dispatch(action: Add(amount: 1))
    dispatcher.run { Add(amount: 2) }
  }
  private let holdForASecond = Script { interceptor, dispatcher in
    dispatcher.lifetime.run(key: "hold") {
      try await AppClock.current.sleep(for: .seconds(1))
      interceptor.next()
    }
  }

  private func makeTest(_ checking: ActionChecking = .all) -> TestStore<Tally> {
    TestStore(with: Tally(), reducer: reducer, middleware: [Scripted()], checking: checking)
  }

  @Test func eachActionIsCheckedAgainstTheStateRightAfterIt() async {
    let test = makeTest()
    await test.send(addTwice) { $0.total = 100 }
    await test.receive(Add(amount: 1)) { $0.total = 101 }
    let last = await test.receive(Add.self) { $0.total += 2 }
    #expect(last?.amount == 2)
    await test.finish()
  }

  @Test func aWrongOrUndescribedStateFails() async {
    let test = makeTest()
    await expectFailure("state.total: expected 2, found 1") { await test.send(Add(amount: 1)) { $0.total = 2 } }
    await expectFailure("after Add", "expected 1, found 2") { await test.send(Add(amount: 1)) }
    test.store.dispatch(action: Add(amount: 1))
    await expectFailure("expected 2, found 3") { await test.receive(Add.self) }
    await test.finish()
  }

  @Test func aFailureSaysWhenTheActionNeverMetAReducer() async {
    struct Stray: StoreAction {}
    let test = makeTest()
    await expectFailure("It was dropped by Scripted.") { await test.send(Script { _, _ in }) { $0.total = 100 } }
    await expectFailure("No reducer or middleware handles Stray") { await test.send(Stray()) }
    await test.finish()
  }

  @Test func aMissingWrongOrSkippedActionFails() async {
    let test = makeTest()
    await expectFailure("Expected Add, but no action came") { await test.receive(Add.self) }
    await test.send(addTwice) { $0.total = 100 }
    await expectFailure("Add(amount: 9)", "Add(amount: 1), dispatched at") { await test.receive(Add(amount: 9)) }
    await test.receive(Add.self) { $0.total = 103 }
    await test.send(addTwice) { $0.total = 203 }
    await expectFailure("came first", "amount: 1") { await test.receive(Add(amount: 2)) { $0.total = 206 } }
    await test.finish()
  }

  @Test func anUnreceivedActionFailsTheNextSendAndTheFinish() async {
    let test = makeTest()
    await test.send(addTwice) { $0.total = 100 }
    await expectFailure("not received", "amount: 1", "amount: 2") { await test.send(addTwice) { $0.total = 203 } }
    await expectFailure("not received") { await test.finish() }
  }

  @Test func whenCheckingNamedActionsTheOthersAreSkipped() async {
    let test = makeTest(.named)
    await test.send(addTwice)
    await test.receive(Add(amount: 2)) { $0.total = 103 }
    await expectFailure("expected 0, found 203") { await test.send(addTwice) { $0.total = 0 } }
    await expectFailure("Expected Script, but only these came") { await test.receive(Script.self) }
    await test.finish()
  }

  @Test func aHeldActionIsReceivedWhenItGoesOnAndADroppedOneChangesNothing() async {
    let test = makeTest()
    await test.send(holdForASecond)
    await test.send(holdForASecond)
    await test.advance(by: .seconds(1))
    await test.receive(Script.self) { $0.total = 100 }
    await test.send(Script { $1.dispatch(action: Script { _, _ in }) })
    await test.receive(Script.self)
    await test.finish()
  }

  @Test func leftoverWorkFailsAndNamesWhereItWasStarted() async {
    let test = makeTest()
    let bystander = test.store.lifetime.clock.asCurrent { Lifetime() }
    bystander.run(fileID: "App/Bystander.swift") { try await bystander.clock.sleep(for: .seconds(1)) }
    let work = test.store.lifetime.run(fileID: "App/Sync.swift", line: 7) {
      try await bystander.clock.sleep(for: .seconds(1))
    }
    await expectFailure("first.\n  The work started at App/Sync.swift:7 is unfinished.") { await test.finish() }
    #expect(work.isFinished)
    bystander.end()
  }

  @Test func aHeldActionAndAPendingTimerAreLeftoversToo() async {
    let test = makeTest()
    await test.send(holdForASecond)
    test.store.lifetime.scope.schedule(at: .seconds(2)) {}
    await expectFailure("Middleware still holds Script", "A timer is due in 2.0 seconds.") { await test.finish() }
  }

  @Test func endingTheStoresLifetimeExcusesItsWork() async {
    let test = makeTest()
    await test.send(holdForASecond)
    test.store.lifetime.end()
    await test.finish()
    #expect(test.store.state.total == 0)
  }

  @Test func misuseFailsTheStepThatCausedIt() async {
    let test = makeTest()
    await expectFailure("Async work threw Oops") { await test.send(Script { $1.run { throw Oops() } }) }
    await test.finish()
    let empty = AnyReducer<Int>(with: [])
    let misfit = [Scripted()]
    await expectFailure("Scripted") { await TestStore(with: 0, reducer: empty, middleware: misfit).finish() }
  }

  @Test func workThatNeverSettlesFailsRatherThanHangs() async {
    let test = makeTest()
    let stuck = Script { $1.lifetime.run(fileID: "App/Poll.swift", line: 3) { await stayBusy() } }
    test.timeout = .milliseconds(100)
    await expectFailure("did not settle", "App/Poll.swift:3 is busy") { await test.send(stuck) }
    await test.finish()
  }

  @Test func aTestStoreThatIsNeverFinishedFails() async {
    await expectFailure("never finished") { _ = TestStore(with: Tally(), reducer: reducer) }
  }

  @Test func aStoreInRealTimeIsRefused() async {
    await expectFailure("runs in real time") { await TestStore(Store(with: Tally())).finish() }
  }

  @Test(.remvvm) func itTakesAStoreThatTheAppBuiltAndDoesNotKeepIt() async {
    await expectReleased {
      let test = TestStore(Store(with: Tally(), reducer: reducer, middleware: [Scripted()]))
      await test.send(holdForASecond)
      await ManualClock.ofTest().advance(by: .seconds(1))
      await test.receive(Script.self) { $0.total = 100 }
      await test.finish()
      return test.store
    }
  }
}
