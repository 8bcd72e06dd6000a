import Combine
import Testing

/// The other tests rely on these traps.
@Suite struct StandInTests {
  /// Sends one value, whatever the demand.
  private struct Hasty: Publisher {
    typealias Output = Int
    typealias Failure = Never

    func receive<S: Subscriber>(subscriber: S) where S.Input == Int, S.Failure == Never {
      subscriber.receive(subscription: Source<Int, Never>())
      _ = subscriber.receive(1)
    }
  }

  @Test func aValueWithNoDemandTraps() async {
    await #expect(processExitsWith: .failure) {
      await MainActor.run { _ = Probe(Hasty().eraseToAnyPublisher()) }
    }
  }

  @Test func aCallDuringAnotherTraps() async {
    await #expect(processExitsWith: .failure) {
      let source = Source<Int, Never>()
      let cancellable = source.eraseToAnyPublisher().sink { if $0 == 1 { source.send(2) } }
      withExtendedLifetime(cancellable) { source.send(1) }
    }
  }
}
