// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

/// Unlike Apple's, it traps if the publisher that it wraps breaks a rule. See `CheckedSubscriber`.
public struct AnyPublisher<Output, Failure: Error>: Publisher {
  fileprivate let wrapped: any Publisher<Output, Failure>

  public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
    wrapped.subscribe(CheckedSubscriber(subscriber))
  }
}

extension Publisher {
  public func eraseToAnyPublisher() -> AnyPublisher<Output, Failure> {
    AnyPublisher(wrapped: self)
  }
}
