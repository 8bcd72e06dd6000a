/// One thing to measure, and what it may cost.
@MainActor
struct Workload {
  /// Does the work a number of times and returns the checksum of those iterations alone. It is called repeatedly.
  typealias Loop = @MainActor (_ iterations: Int) -> Int

  let name: String
  var budgets: [Budget] = []
  /// How many operations one iteration makes. Every figure is for one operation.
  var operations = 1
  /// How many operations to count instructions over, at least. Counting is slow, so a long operation asks for fewer,
  /// or for none.
  var countedOperations = 1_024
  /// What each iteration must add to a loop's checksum.
  let checksum: Int
  /// Sets up, unmeasured, and returns the loop.
  let library: @MainActor () -> Loop
  /// The same work in plain Swift, if that can do it.
  var baseline: (@MainActor () -> Loop)?
  /// Measures the memory for each observer or row, or the bytes that a save writes, where the system can tell.
  var bytes: (@MainActor () -> Double?)?
  var baselineBytes: (@MainActor () -> Double?)?
  /// A count of nanoseconds, which is read before and after a loop.
  var meter: @MainActor () -> Double = processTime
  /// Measures the longest time, in nanoseconds, for which one operation keeps the main actor from other work.
  var longestHold: (@MainActor () -> Double?)?

  /// A loop that adds up what each iteration returns.
  static func summing(_ body: @escaping @MainActor (_ iteration: Int) -> Int) -> Loop {
    { iterations in (0..<iterations).reduce(0) { $0 + body($1) } }
  }

  /// Runs a loop, checks its checksum and returns the nanoseconds that it took.
  @discardableResult
  func run(_ loop: Loop, iterations: Int) throws(Failure) -> Double {
    let start = meter()
    let sum = loop(iterations)
    let elapsed = meter() - start
    guard sum == checksum * iterations else {
      throw Failure("\(name) gave the checksum \(sum) for \(iterations) iterations, not \(checksum * iterations).")
    }
    return elapsed
  }

  /// The median nanoseconds for one operation of each workload, over nine repetitions of at least 20 ms.
  ///
  /// Times that a budget compares are taken in turns, so that a busy spell on the machine slows them all.
  static func times(of workloads: [Workload]) throws -> [(library: Double, baseline: Double?)] {
    var medians: [String: (library: Double, baseline: Double?)] = [:]
    for workload in workloads where medians[workload.name] == nil {
      let group = workloads.filter { $0.timingGroup == workload.timingGroup }
      let loops = try group.map { member in
        try (member.repetition(of: member.library()), member.baseline.map { try member.repetition(of: $0()) })
      }
      let rounds = try (0..<9).map { _ in try loops.map { ours, plain in try (library: ours(), baseline: plain?()) } }
      for (index, member) in group.enumerated() {
        let baselines = rounds.compactMap { $0[index].baseline }
        medians[member.name] = (median(rounds.map { $0[index].library }), baselines.isEmpty ? nil : median(baselines))
      }
    }
    return workloads.compactMap { medians[$0.name] }
  }

  /// The name of the workload whose time this one is judged against, or else its own.
  private var timingGroup: String {
    for case .timeRatio(_, let other) in budgets { return other }
    return name
  }

  private static func median(_ values: [Double]) -> Double { values.sorted()[values.count / 2] }

  /// Warms a loop up, and returns a function that times one operation of it.
  private func repetition(of loop: @escaping Loop) throws -> @MainActor () throws -> Double {
    var iterations = 1
    while true {
      let start = processTime()
      try run(loop, iterations: iterations)
      if processTime() - start >= 20e6 { break }
      iterations *= 2
    }
    return { [iterations] in try run(loop, iterations: iterations) / Double(iterations * operations) }
  }
}

struct Failure: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) {
    self.description = description
  }
}

/// Returns its argument, hiding it from the optimiser so that the work which made it is really done.
@inline(never)
@_optimize(none)
func opaque<Value>(_ value: Value) -> Value { value }
