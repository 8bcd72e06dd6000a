import ReMVVMTesting
import Testing

@MainActor @Suite(.remvvm) struct StreamTests {
  enum Reader: CaseIterable { case loop, mapped, offTheMainActor, signal }

  private actor Doubler {
    func double(_ number: Int) -> Int { 2 * number }
  }

  @available(iOS 18, macOS 15, *)
  @Test(arguments: Reader.allCases) func whatWasYieldedBeforeSettlingHasArrivedAfterIt(reader: Reader) async {
    let (lifetime, (feed, source)) = (Lifetime(), AsyncStream<Int>.makeStream())
    let doubler = Doubler()
    var last = 0
    switch reader {
    case .loop: lifetime.run { await Work.idling { for await number in feed { last = number } } }
    case .mapped: lifetime.run { await Work.idling { for await number in feed.map({ $0 }) { last = number } } }
    case .offTheMainActor:
      lifetime.run { await Work.idling { for await number in feed { last = await doubler.double(number) / 2 } } }
    case .signal:
      AnySignal(feed, isEndless: true).subscribe(in: lifetime) {
        last = $0
      } catch: { _ in
      }
    }
    for round in 1...200 {
      for step in 1...5 { source.yield(round * 10 + step) }
      await lifetime.clock.settle()
      #expect(last == round * 10 + 5)
    }
    lifetime.end()
  }

  @available(iOS 18, macOS 15, *)
  @Test(arguments: ["nothing", "calls", "yields", "actor", "work", "idling"])
  func answeredWorkHasGoneOnWhenSettlingReturns(after detour: String) async {
    @MainActor func call() async {}
    let lifetime = Lifetime()
    let doubler = Doubler()
    var waiter: CheckedContinuation<Int, Never>?
    var last = 0
    lifetime.run {
      await Work.idling {
        while case let answer = await withCheckedContinuation({ waiter = $0 }), answer > 0 {
          for _ in 0..<10 {
            switch detour {
            case "calls": await call()
            case "yields": await Task.yield()
            case "actor": _ = await doubler.double(answer)
            case "work": await lifetime.run {}.wait()
            case "idling": await Work.idling { await call() }
            default: break
            }
          }
          last = answer
        }
      }
    }
    for round in 1...20 {
      await lifetime.clock.settle()
      waiter?.resume(returning: round)
      await lifetime.clock.settle()
      #expect(last == round)
    }
    waiter?.resume(returning: 0)
  }

  @Test func whatOneReleaseSetsOffAfterAnotherHasHappenedWhenSettlingReturns() async {
    var hasEnded = false
    var chain: AnyObject? = nil
    for link in 0..<20 {
      let lifetime = Lifetime()
      let signal = ValueSignal(chain)
      if link == 0 { lifetime.onEnd { hasEnded = true } }
      lifetime.onEnd { extendLifetime(signal) }
      chain = lifetime
    }
    chain = nil
    await AppClock.current.settle()
    #expect(hasEnded)
  }

  /// Otherwise a wake-up could come between a check and the wait that follows it.
  @Test func nothingElseRunsBeforeAnIdlingWaitHasBegun() async {
    let lifetime = Lifetime()
    var events: [String] = []
    var waiter: CheckedContinuation<Void, Never>?
    lifetime.run {
      lifetime.run { events.append("other work") }
      await Work.idling {
        await withCheckedContinuation {
          events.append("waiting")
          waiter = $0
        }
      }
    }
    await lifetime.clock.settle()
    #expect(events == ["waiting", "other work"])
    waiter?.resume()
  }
}
