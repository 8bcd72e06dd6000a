import ReMVVM

extension Workload {
  static let signals: [Workload] = [operators, fanOut, combine, subscribe, switchToLatest]

  /// Every value passes the filter, and so pays for the whole chain.
  private static let operators = Workload(name: "operators", budgets: [.instructions(atMost: 1000)], checksum: 2) {
    let source = PushSignal<Int>()
    let total = Total()
    let lifetime = Lifetime()
    subscribeChain(to: source, in: lifetime, total)
    return total.growth(keeping: lifetime) { source.send(opaque(1)) }
  } baseline: {
    let source = PlainSignal()
    let total = Total()
    source.add(fusedChain(total))
    return total.growth { source.send(opaque(1)) }
  }

  private static let fanOut = Workload(
    name: "fan-out", budgets: [.baselineTimes(2)], operations: 1000, checksum: 1000
  ) {
    let source = PushSignal<Int>()
    let total = Total()
    let lifetime = Lifetime()
    for _ in 0..<1000 { source.subscribe(in: lifetime) { total.value += $0 } }
    return total.growth(keeping: lifetime) { source.send(opaque(1)) }
  } baseline: {
    let source = PlainSignal()
    let total = Total()
    for _ in 0..<1000 { source.add { total.value += $0 } }
    return total.growth { source.send(opaque(1)) }
  }

  private static let combine = Workload(
    name: "combine", budgets: [.instructions(atMost: 1400)], operations: 2, checksum: 6
  ) {
    let left = PushSignal<Int>()
    let right = PushSignal<Int>()
    let total = Total()
    let lifetime = Lifetime()
    combineLatest(left, right).subscribe(in: lifetime) { total.value += $0 + $1 }
    right.send(2)
    return total.growth(keeping: lifetime) {
      left.send(opaque(1))
      right.send(opaque(2))
    }
  } baseline: {
    let left = PlainSignal()
    let right = PlainSignal()
    let total = Total()
    let latest = Memory()
    left.add {
      latest.left = $0
      if let other = latest.right { total.value += $0 + other }
    }
    right.add {
      latest.right = $0
      if let other = latest.left { total.value += other + $0 }
    }
    return total.growth {
      left.send(opaque(1))
      right.send(opaque(2))
    }
  }

  /// One value goes through each subscription, to show that it was made, and that the ones before it have ended.
  private static let subscribe = Workload(name: "subscribe", budgets: [.instructions(atMost: 7000)], checksum: 2) {
    let source = PushSignal<Int>()
    let total = Total()
    let parent = Lifetime()
    return total.growth {
      let lifetime = parent.child()
      total.last = 0
      subscribeChain(to: source, in: lifetime, total)
      source.send(opaque(1))
      lifetime.end()
    }
  } baseline: {
    let source = PlainSignal()
    let total = Total()
    return total.growth {
      total.last = 0
      source.add(fusedChain(total))
      source.send(opaque(1))
      source.removeLast()
    }
  }

  private static let switchToLatest = Workload(name: "switch", budgets: [.instructions(atMost: 2800)], checksum: 2) {
    let source = PushSignal<Int>()
    let total = Total()
    let lifetime = Lifetime()
    source.flatMap(.latest) { StreamSignal.just($0 + 1) }.subscribe(in: lifetime) { total.value += $0 }
    return total.growth(keeping: lifetime) { source.send(opaque(1)) }
  } baseline: {
    let source = PlainSignal()
    let total = Total()
    source.add { total.value += $0 + 1 }
    return total.growth { source.send(opaque(1)) }
  }

  private static func subscribeChain(to source: PushSignal<Int>, in lifetime: Lifetime, _ total: Total) {
    source.map { $0 * 2 }.filter { $0 % 3 != 0 }.scan(0) { $0 + $1 }.subscribe(in: lifetime) { total.follow($0) }
  }

  private static func fusedChain(_ total: Total) -> @MainActor (Int) -> Void {
    let memory = Memory()
    return { value in
      guard value * 2 % 3 != 0 else { return }
      memory.sum += value * 2
      total.follow(memory.sum)
    }
  }
}

/// What a workload's subscribers have added up.
@MainActor private final class Total {
  var value = 0
  var last = 0

  /// Adds what a running sum has gained.
  func follow(_ sum: Int) {
    value += sum - exchange(&last, with: sum)
  }

  func growth(keeping lifetime: Lifetime? = nil, _ iteration: @escaping @MainActor () -> Void) -> Workload.Loop {
    { [self] iterations in
      let before = value
      withExtendedLifetime(lifetime) { for _ in 0..<iterations { iteration() } }
      return value - before
    }
  }
}

/// What fused operators remember. A captured variable would pay for exclusivity checks, and flatter the library.
private final class Memory {
  @exclusivity(unchecked) var sum = 0
  @exclusivity(unchecked) var left: Int?
  @exclusivity(unchecked) var right: Int? = 2
}

@MainActor private final class PlainSignal {
  @exclusivity(unchecked) private var observers: [@MainActor (Int) -> Void] = []

  @inline(never) func add(_ observer: @escaping @MainActor (Int) -> Void) {
    observers.append(observer)
  }

  @inline(never) func removeLast() {
    _ = observers.removeLast()
  }

  @inline(never) func send(_ value: Int) {
    for observer in observers { observer(value) }
  }
}
