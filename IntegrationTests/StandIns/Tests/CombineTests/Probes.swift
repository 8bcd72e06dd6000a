import Combine
import Dispatch
import ReMVVMCombine
import Testing

/// A subscriber that asks only for what the test says. It is on the main actor, so a call from elsewhere traps.
@MainActor final class Probe<Input: Sendable, Failure: Error>: @preconcurrency Subscriber {
  private(set) var values: [Input] = []
  private(set) var completions: [Subscribers.Completion<Failure>] = []
  private(set) var subscription: (any Subscription)?
  var onSubscription: (any Subscription) -> Void = { _ in }
  var onValue: (Input) -> Subscribers.Demand = { _ in .none }

  private var isInCall = false

  init() {}

  init(_ publisher: some Publisher<Input, Failure>, demand: Subscribers.Demand = .none) {
    if demand > 0 { onSubscription = { $0.request(demand) } }
    publisher.subscribe(self)
  }

  nonisolated var combineIdentifier: CombineIdentifier { CombineIdentifier(self) }

  func request(_ demand: Subscribers.Demand) {
    subscription?.request(demand)
  }

  func cancel() {
    subscription?.cancel()
  }

  func receive(subscription: any Subscription) {
    self.subscription = subscription
    call { onSubscription(subscription) }
  }

  func receive(_ input: Input) -> Subscribers.Demand {
    values.append(input)
    return call { onValue(input) }
  }

  func receive(completion: Subscribers.Completion<Failure>) {
    call { completions.append(completion) }
  }

  private func call<Result>(_ body: () -> Result) -> Result {
    if isInCall { Issue.record("It was called during another of its calls.") }
    isInCall = true
    defer { isInCall = false }
    return body()
  }
}

/// A publisher for one subscriber, which the test drives from any thread. Like a subject, it drops a value that has no
/// demand. Unlike one, it keeps its subscriber and goes on calling it after a cancellation.
///
/// Safe to share: `lock` guards every mutable property.
final class Source<Output, Failure: Error>: Publisher, Subscription, @unchecked Sendable {
  private let lock = DispatchQueue(label: "Source")
  private let connectsAtOnce: Bool
  private var subscriber: (any Subscriber<Output, Failure>)?
  private var requested = Subscribers.Demand.none
  private var cancellations = 0

  init(connectsAtOnce: Bool = true) {
    self.connectsAtOnce = connectsAtOnce
  }

  var demand: Subscribers.Demand { lock.sync { requested } }
  var cancelCount: Int { lock.sync { cancellations } }

  func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
    lock.sync { self.subscriber = subscriber }
    if connectsAtOnce { connect() }
  }

  func connect() {
    lock.sync { subscriber }?.receive(subscription: self)
  }

  func send(_ value: Output) {
    if demand > 0 { _ = lock.sync { subscriber }?.receive(value) }
  }

  func send(completion: Subscribers.Completion<Failure>) {
    lock.sync { subscriber }?.receive(completion: completion)
  }

  func request(_ demand: Subscribers.Demand) {
    lock.sync { requested += demand }
  }

  func cancel() {
    lock.sync { cancellations += 1 }
  }
}

/// Carries one of Combine's objects to another thread. Safe: the tests make only calls that Combine allows on any.
struct Shared<Value>: @unchecked Sendable {
  let value: Value

  init(_ value: Value) {
    self.value = value
  }
}

/// Runs `body` on another thread while the main actor is blocked, so nothing that it hands over has run on return.
@MainActor func onAnotherThread(_ body: @escaping @Sendable () -> Void) {
  let done = DispatchSemaphore(value: 0)
  DispatchQueue(label: "Another").async {
    body()
    done.signal()
  }
  done.wait()
}
