import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor struct BindingTests {
  private final class Label {
    var count = 0
    var text: String?
  }

  private struct Add: StoreAction { let amount: Int }

  let lifetime = Lifetime()
  let input = PushSignal<Int>()
  let log = Log<Int>()

  @Test func aBoundPropertyFollowsUntilTheLifetimeEnds() {
    let label = Label()
    input.bind(to: label, \.count, in: lifetime)
    input.map { "\($0)" }.bind(to: label, \.text, in: lifetime)
    input.send(1)
    lifetime.end()
    input.send(2)
    #expect(label.count == 1 && label.text == "1")
  }

  @Test func aBoundObjectIsHeldWeaklyAndItsBindingGoesWithIt() {
    weak var freed: Label?
    do {
      let label = Label()
      freed = label
      input.map(log.add).map { 0 }.bind(to: label, \.count, in: lifetime)
    }
    #expect(freed == nil)
    input.send(1)
    input.send(2)
    #expect(log.values == [1])
  }

  @Test func signalsFeedOtherSignals() {
    let push = PushSignal<Int>()
    let value = ValueSignal(0)
    let events = EventSignal<Int>()
    input.bind(to: push, in: lifetime)
    push.bind(to: value, in: lifetime)
    value.bind(to: events, in: lifetime)
    input.send(1)
    #expect(SignalRecorder(events).values == [0, 1])
  }

  @Test func tapsBecomeActions() {
    defer { lifetime.end() }
    let dispatcher = Dispatcher { log.add(($0 as? Add)?.amount ?? 0) }
    input.map(Add.init).bind(to: dispatcher, in: lifetime)
    input.map { Add(amount: -$0) as any StoreAction }.bind(to: dispatcher, in: lifetime)
    input.send(1)
    #expect(log.values == [1, -1])
  }
}
