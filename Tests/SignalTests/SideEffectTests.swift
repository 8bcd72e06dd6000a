import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor struct SideEffectTests {
  let log = Log<String>()
  let lifetime = Lifetime()

  private func watch(_ signal: PullSignal<Int>) {
    signal.onValue { log.add("saw \($0)") }.onFinish { log.add("finished") }.concat(PullSignal.just(0))
      .subscribe(in: lifetime, { log.add("got \($0)") }, catch: { _ in log.add("failed") })
  }

  @Test func sideEffectsRunBeforeTheValueOrFinishIsPassedOn() {
    watch(.sequence([1, 2]))
    #expect(log.values == ["saw 1", "got 1", "saw 2", "got 2", "finished", "got 0"])
  }

  @Test func aFailureOrACancellationIsNoFinish() {
    watch(.failure(Oops()))
    watch(.never)
    lifetime.end()
    #expect(log.values == ["failed"])
  }

  @Test func aValueIsDroppedIfItsSideEffectEndsTheLifetime() {
    ValueSignal(1).onValue { _ in lifetime.end() }.subscribe(in: lifetime) { log.add("\($0)") }
    #expect(log.values.isEmpty && lifetime.isEnded)
  }
}
