import Combine
import Dispatch
import ReMVVMCombine
import Testing

extension Assumptions {
  @MainActor struct CombineTests {
    let lifetime = Lifetime()

    @Test func valuesCrossTheCombineBridgeInOrder() async throws {
      let received = ValueSignal<[Int]>([])
      let source = PushSignal<Int>()
      let inBackground = source.publisher.receive(on: DispatchQueue(label: "background"))
      StreamSignal<Int>(inBackground).subscribe(in: lifetime) { received.value.append($0) }
      // `receive(on:)` may ask for values later, and the bridge keeps them until then.
      for number in 0..<100 { source.send(number) }
      try await waitUntil("all have arrived") { received.value.count == 100 }
      #expect(received.value == Array(0..<100))
    }
  }
}
