import Foundation
import ReMVVMInspector
import TestSupport
import Testing

@MainActor struct ReplayTests {
  private let file = Scratch()
  private let loans = ["Emma", "Ulysses", "Walden"].map { Borrow(title: $0) }

  @Test func replayStepsToAnyPointFromTheRecordedStart() throws {
    let recording = try file.record(loans, from: Desk(member: "Ada"))
    for step in 0...3 {
      let desk = try recording.replay(with: DeskReducer.any, actions: deskActions, through: step)
      #expect(desk.member == "Ada" && desk.loans == loans.prefix(step).map(\.title))
    }
    expectError("no step 4") { try recording.replay(with: DeskReducer.any, actions: deskActions, through: 4) }
  }

  @Test func replayNamesTheFirstActionWhoseStateDiffers() throws {
    enum Fault: InPlaceReducer {
      static func reduce(into state: inout Desk, with action: Borrow) {
        if state.loans.count > 1 { state.days[action.title] = nil }
      }
    }
    let recording = try file.record(loans)
    expectError(
      #"Step 2, Borrow(title: "Ulysses", days: 7.0) from InspectorTests/Support.swift:"#,
      #"days["Ulysses"]: recorded 7.0, replayed nothing"#, step: 2
    ) { try recording.replay(with: AnyReducer(with: [DeskReducer.any, Fault.any]), actions: deskActions) }
  }

  @Test func replayFollowsWhatReachedTheReducersInTheOrderThatItDid() throws {
    let held = Log<Interceptor<any StoreAction, Desk>>()
    let gate = Gate { action, interceptor, _ in
      if (action as? Borrow)?.title == "Emma" { held.add(interceptor) }
      guard action is Ping else { return }
      interceptor.next(action: Borrow(title: "Dune", days: .infinity))
      held.values.first?.next()
    }
    let recording = try file.record(loans + [Ping()], middleware: [gate])
    #expect(try recording.replay(with: DeskReducer.any, actions: deskActions).loans == ["Dune", "Emma"])
  }

  @Test func anActionWithoutANameStopsReplayOnlyIfItChangedSomething() throws {
    let recording = try file.record([Clear(), Ping(), loans[0], Clear()])
    expectError("Step 4, Clear()", "without a name", step: 4) {
      try recording.replay(with: DeskReducer.any, actions: deskActions)
    }
    expectError(#"has no "borrow""#, step: 3) { try recording.replay(with: DeskReducer.any, actions: [:]) }
    #expect(try recording.replay(with: DeskReducer.any, actions: deskActions, standIns: [Clear()]).loans == [])
  }

  @Test func aRedactedActionNeedsAStandInThatReadsTheSame() throws {
    let recording = try file.record([SignIn(name: "Ada", password: "opensesame")], redacting: ["password"])
    func replay(as name: String) throws -> Desk {
      try recording.replay(with: DeskReducer.any, actions: deskActions, standIns: [SignIn(name: name, password: "")])
    }
    expectError("was redacted", "standIns", step: 1) { try replay(as: "Bob") }
    #expect(try replay(as: "Ada").member == "Ada")
  }

  @Test func anActionThatChangedOnlyARedactedValueIsNotPassedOver() throws {
    let recording = try file.record([SignIn(name: "Ada", password: "")], names: [:], redacting: ["member"])
    expectError("`from`", step: 0) { try recording.replay(with: DeskReducer.any, actions: [:]) }
    expectError("cannot be replayed", step: 1) {
      try recording.replay(with: DeskReducer.any, actions: [:], from: Desk())
    }
    expectError("first state is not the recorded", "redacted: member", step: 0) {
      try recording.replay(with: DeskReducer.any, actions: [:], from: Desk(loans: ["Emma"]))
    }
  }

  @Test func whatCannotBeEncodedOrDecodedIsNamed() throws {
    struct Broken: Codable {
      func encode(to encoder: any Encoder) throws { throw Oops() }
    }
    let store = Store(with: [Broken](), reducer: ReplaceReducer<[Broken]>.any)
    try store.record(to: file.url, actions: ["set": Replace<[Broken]>.self]) { Issue.record($0) }
    store.dispatch(action: Replace(state: [Broken()]))
    expectError("encoding it failed", step: 1) {
      try file.read().replay(with: ReplaceReducer<[Broken]>.any, actions: [:])
    }

    let recording = try file.record(loans)
    expectError("as SignIn", #""name" is missing"#, step: 1) {
      try recording.replay(with: DeskReducer.any, actions: ["borrow": SignIn.self])
    }
    expectError("does not decode", step: 0) { try recording.replay(with: ReplaceReducer<Int>.any, actions: [:]) }
  }

  @Test func renamedTypesAndAStateThatIsNotDataStillReplay() throws {
    struct Before {
      let factory: any ViewModelFactory = CompositeViewModelFactory()
      var count = 0
    }
    struct After {
      let factory: any ViewModelFactory = CompositeViewModelFactory()
      var count = 0
    }
    struct Lend: StoreAction, Codable { let title: String }
    enum Old: InPlaceReducer {
      static func reduce(into state: inout Before, with action: Borrow) { state.count += action.title.count }
    }
    enum New: InPlaceReducer {
      static func reduce(into state: inout After, with action: Lend) { state.count += action.title.count }
    }
    let store = Store(with: Before(), reducer: Old.any)
    try store.record(to: file.url, actions: deskActions) { Issue.record($0) }
    store.dispatch(action: loans[0])
    #expect(try file.read().replay(with: New.any, actions: ["borrow": Lend.self], from: After()).count == 4)
  }

  /// Replay compares each state with the sum of the recorded changes, so this checks every difference that was found.
  @Test(arguments: 0..<4 as Range<UInt64>) func recordedChangesAddUpToEachState(seed: UInt64) throws {
    typealias State = [Int: [Set<Int>?]]
    var random = SeededRandom(seed: seed)
    func number(below limit: Int) -> Int { Int.random(in: 0..<limit, using: &random) }
    let store = Store(with: State(), reducer: ReplaceReducer<State>.any)
    let actions: ActionNames = ["set": Replace<State>.self]
    try store.record(to: file.url, actions: actions) { Issue.record($0) }

    for _ in 0..<100 {
      var state = store.state
      for _ in 0...number(below: 4) {
        let key = number(below: 3)
        var list = state[key] ?? []
        switch number(below: 12) {
        case 0: list = []
        case 1: list.shuffle(using: &random)
        case 2...4 where !list.isEmpty: list.remove(at: number(below: list.count))
        case 5: list.append(nil)
        default: list.insert([number(below: 3), number(below: 3)], at: number(below: list.count + 1))
        }
        state[key] = list.isEmpty ? nil : list
      }
      store.dispatch(action: Replace(state: state))
    }
    #expect(try file.read().replay(with: ReplaceReducer<State>.any, actions: actions) == store.state)
  }

  @Test(arguments: Caller.allCases) func aRecordingIsTheSameFromEveryCaller(caller: Caller) throws {
    let store = Store(with: Desk(), reducer: DeskReducer.any)
    try store.record(to: file.url, actions: deskActions) { Issue.record($0) }
    caller.call { for loan in loans { store.dispatch(action: loan) } }
    let recording = try file.read()
    #expect(recording.count == 3)
    #expect(try recording.replay(with: DeskReducer.any, actions: deskActions) == store.state)
    #expect(try !file.text.contains("cause"))
  }
}
