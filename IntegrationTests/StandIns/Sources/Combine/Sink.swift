// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

import Dispatch

public final class AnyCancellable: Cancellable {
  private let lock = DispatchQueue(label: "AnyCancellable")
  private var action: (() -> Void)?

  public init(_ cancel: @escaping () -> Void) {
    action = cancel
  }

  deinit { cancel() }

  public func cancel() {
    lock.sync { action.take() }?()
  }
}

extension Publisher where Failure == Never {
  public func sink(receiveValue: @escaping (Output) -> Void) -> AnyCancellable {
    let sink = Sink(receiveValue)
    subscribe(sink)
    return AnyCancellable(sink.cancel)
  }
}

/// Asks for every value. It does not filter out those that come after a cancellation, so a test can see them.
private final class Sink<Input>: Subscriber {
  private let lock = DispatchQueue(label: "Sink")
  private let receiveValue: (Input) -> Void
  private var subscription: (any Subscription)?
  private var isCancelled = false

  init(_ receiveValue: @escaping (Input) -> Void) {
    self.receiveValue = receiveValue
  }

  func receive(subscription: any Subscription) {
    let isWanted = lock.sync {
      if !isCancelled { self.subscription = subscription }
      return !isCancelled
    }
    isWanted ? subscription.request(.unlimited) : subscription.cancel()
  }

  func receive(_ input: Input) -> Subscribers.Demand {
    receiveValue(input)
    return .none
  }

  func receive(completion: Subscribers.Completion<Never>) {
    _ = lock.sync { subscription.take() }
  }

  func cancel() {
    let subscription = lock.sync {
      isCancelled = true
      return self.subscription.take()
    }
    subscription?.cancel()
  }
}
