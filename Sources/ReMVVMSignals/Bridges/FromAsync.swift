extension AnySignal where Failure == any Error {
  /// Calls an async function for each subscriber, then sends its result and finishes, or fails with its error.
  ///
  ///     PullSignal { try await api.search(text) }
  ///
  /// It is work of the subscriber's lifetime: once cancelled, it delivers neither value nor error.
  public init(
    fileID: StaticString = #fileID, line: UInt = #line, _ operation: @escaping @MainActor () async throws -> Value
  ) {
    self.init { sink in
      sink.scope.lifetime.run(fileID: fileID, line: line, operation) { value in
        sink.send(value)
        sink.finish(nil)
      } catch: { error in
        sink.finish(error)
      }
    }
  }

  /// Iterates an async sequence for each subscriber. It buffers nothing: an element is read once the last is delivered.
  ///
  /// - Parameters:
  ///   - elements: To give each subscriber a sequence of its own, make it inside ``deferred(_:)``.
  ///   - isEndless: Whether it may go on for ever. Otherwise it is running work until it finishes, and holds up
  ///     `AppClock.settle()` and a caller that awaits an action.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  public init<Elements: AsyncSequence & Sendable>(
    _ elements: Elements, isEndless: Bool, fileID: StaticString = #fileID, line: UInt = #line
  ) where Elements.Element == Value, Value: Sendable {
    self.init { sink in
      let loop: @MainActor () async throws -> Void = { try await Self.read(elements, into: sink) }
      let work = sink.scope.lifetime.run(fileID: fileID, line: line) {
        try await isEndless ? Work.idling(loop) : loop()
      } then: {
        sink.finish(nil)
      } catch: { error in
        sink.finish(error)
      }
      work.isExpendable = true
    }
  }

  /// Not isolated, because before iOS 18 an iterator cannot be advanced from an actor.
  private nonisolated static func read<Elements: AsyncSequence & Sendable>(
    _ elements: Elements, into sink: Sink<Value, any Error>
  ) async throws where Elements.Element == Value, Value: Sendable {
    for try await element in elements {
      await sink.send(element)
      try Task.checkCancellation()
    }
  }
}
