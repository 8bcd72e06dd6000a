extension Workload {
  typealias SetUp = @MainActor () -> Loop

  /// A workload whose loops time a part of each iteration with a ``Stopwatch``. With `weighs`, that part's peak memory too.
  static func timed(
    _ name: String, _ budgets: Budget..., operations: Int = 1, checksum: Int, library: @escaping SetUp,
    baseline: @escaping SetUp, weighs: Bool = false
  ) -> Workload {
    func peak(of setUp: @escaping SetUp) -> @MainActor () -> Double? {
      {
        let loop = setUp()
        Stopwatch.isWeighing = true
        precondition(loop(1) == checksum, "\(name) gave a wrong checksum.")
        return Stopwatch.peak.map(Double.init)
      }
    }
    return Workload(
      name: name, budgets: budgets, operations: operations, countedOperations: 0, checksum: checksum, library: library,
      baseline: baseline,
      bytes: weighs ? peak(of: library) : nil, baselineBytes: weighs ? peak(of: baseline) : nil, meter: Stopwatch.read)
  }
}
