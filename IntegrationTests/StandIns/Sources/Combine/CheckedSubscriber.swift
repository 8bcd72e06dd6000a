import Dispatch

/// Goes in front of a subscriber, and traps on a value with no demand, on calls that overlap or nest, and on any order
/// but one subscription, then values, then at most one completion.
final class CheckedSubscriber<Downstream: Subscriber>: Subscriber {
  private enum Phase {
    case new, subscribed, completed
  }

  /// Counts the demand on its way upstream.
  private struct CountingSubscription: Subscription {
    let upstream: any Subscription
    let count: (Subscribers.Demand) -> Void

    var combineIdentifier: CombineIdentifier { upstream.combineIdentifier }

    func request(_ demand: Subscribers.Demand) {
      count(demand)
      upstream.request(demand)
    }

    func cancel() {
      upstream.cancel()
    }
  }

  private let downstream: Downstream
  private let lock = DispatchQueue(label: "CheckedSubscriber")
  private var phase = Phase.new
  private var demand = Subscribers.Demand.none
  private var isInCall = false

  init(_ downstream: Downstream) {
    self.downstream = downstream
  }

  func receive(subscription: any Subscription) {
    // Weak, so that a subscriber which keeps its subscription is freed just when it would be without the checks.
    let counting = CountingSubscription(upstream: subscription) { [weak self] in self?.add($0) }
    call(from: .new, to: .subscribed) { downstream.receive(subscription: counting) }
  }

  func receive(_ input: Downstream.Input) -> Subscribers.Demand {
    lock.sync {
      precondition(demand > 0, "A value was sent with no demand.")
      demand -= 1
    }
    let more = call(from: .subscribed, to: .subscribed) { downstream.receive(input) }
    add(more)
    return more
  }

  func receive(completion: Subscribers.Completion<Downstream.Failure>) {
    call(from: .subscribed, to: .completed) { downstream.receive(completion: completion) }
  }

  private func add(_ more: Subscribers.Demand) {
    lock.sync { demand += more }
  }

  private func call<Result>(from expected: Phase, to next: Phase, _ body: () -> Result) -> Result {
    lock.sync {
      precondition(!isInCall, "A subscriber was called during another of its calls.")
      precondition(phase == expected, "A subscriber was called out of order.")
      phase = next
      isInCall = true
    }
    defer { lock.sync { isInCall = false } }
    return body()
  }
}
