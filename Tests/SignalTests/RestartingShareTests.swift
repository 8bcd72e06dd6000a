import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct RestartingShareTests {
  @Test(arguments: 0..<UInt64(30))
  func itAgreesWithAPlainCountOfSubscribers(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    let input = PushSignal<Int>()
    let starts = Log<Void>()
    let replay = Int(seed % 3)
    let shared = StreamSignal.deferred {
      starts.add(())
      return input.take { $0 >= 0 }
    }.share(replay: replay)
    var active: [(recorder: SignalRecorder<Int>, expected: [Int])] = []
    var recent = [Int]()
    var startCount = 0

    for step in 0..<100 {
      switch Int.random(in: 0..<10, using: &random) {
      case 0...2:
        if active.isEmpty {
          recent = []
          startCount += 1
        }
        active.append((SignalRecorder(shared), recent.suffix(replay)))
      case 3...5:
        if !active.isEmpty { active.remove(at: .random(in: active.indices, using: &random)).recorder.stop() }
      case 6:
        input.send(-1)
        #expect(exchange(&active, with: []).allSatisfy { $0.recorder.endTime != nil })
      default:
        input.send(step)
        recent.append(step)
        for index in active.indices { active[index].expected.append(step) }
      }
      #expect(active.allSatisfy { $0.recorder.values == $0.expected } && starts.values.count == startCount)
    }
  }

  @Test func theRunOutlivesItsFirstSubscriberAndEndsWithTheLast() async {
    let lines = Log<String>()
    let ticks = StreamSignal.timer(every: .seconds(1)).debug("run", to: lines.add).share()
    let first = SignalRecorder(ticks)
    let second = SignalRecorder(ticks)
    first.stop()
    await ManualClock.ofTest().advance(by: .seconds(1))
    second.stop()
    #expect(second.values.count == 1 && lines.values == ["run: subscribed", "run: ()", "run: cancelled"])
  }

  @Test func subscribersThatRetryShareEachNewAttempt() async {
    let attempts = Log<Void>()
    let request = PullSignal {
      attempts.add(())
      if attempts.values.count < 3 { throw Oops() }
      return "done"
    }.share()
    let recorders = (0..<2).map { _ in SignalRecorder(request.retry(2)) }
    await ManualClock.ofTest().settle()
    #expect(recorders.map(\.values) == [["done"], ["done"]] && attempts.values.count == 3)
  }

  @Test func aSubscriberThatLeavesDuringTheStartStopsTheSource() {
    let shared = StreamSignal.sequence(0...).share()
    #expect((0..<2).map { _ in SignalRecorder(shared.take(2)).values } == [[0, 1], [0, 1]])
  }

  @Test func aSubscriberWhoseLifetimeWasFreedNoLongerCounts() {
    let shared = StreamSignal.just(1).concat(StreamSignal.never).share()
    #expect(SignalRecorder(shared).values == [1])
    #expect(SignalRecorder(shared).values == [1])
  }
}
