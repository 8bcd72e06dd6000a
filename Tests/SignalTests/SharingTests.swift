import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor struct SharingTests {
  let lifetime = Lifetime()
  let input = PushSignal<Int>()
  let log = Log<Int>()

  @Test func subscribersShareOneRunThatStartsWithTheFirst() {
    let shared = input.map(log.add).scan(0) { count, _ in count + 1 }.share(in: lifetime)
    input.send(1)
    let first = SignalRecorder(shared)
    input.send(2)
    let second = SignalRecorder(shared)
    input.send(3)
    #expect(log.values == [2, 3])
    #expect(first.values == [1, 2])
    #expect(second.values == [2])
  }

  @Test func laterSubscribersGetTheReplayAndTheFailure() {
    let shared = PullSignal.sequence(1...4).concat(PullSignal.failure(Oops())).share(replay: 2, in: lifetime)
    let first = SignalRecorder(shared)
    let second = SignalRecorder(shared)
    #expect(first.values == [1, 2, 3, 4])
    #expect(second.values == [3, 4])
    #expect(first.failure is Oops && second.failure is Oops)
  }

  @Test func aRetryDoesNotRestartASignalThatIsSharedInALifetime() {
    let shared = PullSignal.sequence([1]).map(log.add).concat(PullSignal.failure(Oops())).share(in: lifetime)
    #expect(SignalRecorder(shared.retry(3)).failure is Oops)
    #expect(log.values == [1])
  }

  @Test func aValueSentDuringTheReplayComesAfterIt() {
    defer { lifetime.end() }
    let shared = input.share(replay: 2, in: lifetime)
    shared.subscribe(in: lifetime) { _ in }
    input.send(1)
    input.send(2)
    shared.subscribe(in: lifetime) { value in
      if value == 1 { input.send(3) }
      log.add(value)
    }
    #expect(log.values == [1, 2, 3])
  }

  @Test func endingTheOwnerCancelsTheRunAndFinishesSubscribers() {
    let shared = input.map(log.add).share(in: lifetime)
    let unstarted = input.map(log.add).share(in: lifetime)
    let early = SignalRecorder(shared)
    lifetime.end()
    let recorders = [early, SignalRecorder(shared), SignalRecorder(unstarted)]
    input.send(1)
    #expect(log.values.isEmpty)
    #expect(recorders.allSatisfy { $0.endTime != nil })
  }
}
