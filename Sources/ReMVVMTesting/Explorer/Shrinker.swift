/// Removes steps from a run for as long as it still ends in the same finding.
@MainActor struct Shrinker<App> {
  let explorer: Explorer<App>
  var finding: Finding
  var stepNames: [String] = []

  mutating func shrink(_ original: [String]) async -> Exploration.Failure {
    guard await adopt(original, timeout: explorer.timeout, onlyIfSimpler: false) else {
      return Exploration.Failure(problem: finding.message, steps: original, replays: false)
    }
    let unshrunk = Exploration.Failure(problem: finding.message, steps: stepNames, replays: true)
    while !Task.isCancelled, await simplifyOnce() {}
    // A hang was shrunk with little patience, so the result has to be tried with the full timeout.
    if finding.isHang, await !adopt(stepNames, timeout: explorer.timeout, onlyIfSimpler: false) { return unshrunk }
    return Exploration.Failure(problem: finding.message, steps: stepNames, replays: true)
  }

  /// Tries ever smaller cuts. Returns whether any worked.
  private mutating func simplifyOnce() async -> Bool {
    let before = stepNames
    var size = stepNames.count
    while size > 0 {
      var end = stepNames.count
      while end >= size {
        let isAdopted = await adopt(without: Array((end - size)..<end))
        end = min(end - (isAdopted || size > 8 ? size : 1), stepNames.count)
      }
      size = size > 4 ? size / 2 : size - 1
    }
    for index in stepNames.indices where index < stepNames.count && stepNames[index].hasSuffix(Run<App>.twice) {
      var single = stepNames
      single[index].removeLast(Run<App>.twice.count)
      await adopt(single)
    }
    for index in stepNames.indices.reversed() where index + 1 < stepNames.count {
      guard let gesture = Run<App>.wholeSwipes[stepNames[index]] else { continue }
      await adopt(Array(stepNames[..<index] + [gesture] + stepNames[(index + 2)...]))
    }
    guard stepNames == before else { return true }
    // Some steps can go only together, such as opening a screen and closing it much later.
    for last in stepNames.indices.suffix(40) {
      for first in 0..<last where await adopt(without: [first, last]) { return true }
    }
    return await replaceStepsWithAWait()
  }

  /// Some steps matter only for the time that their work takes.
  private mutating func replaceStepsWithAWait() async -> Bool {
    for size in [16, 8, 4, 2] where size < stepNames.count {
      for start in (0...(stepNames.count - size)).suffix(40) {
        for wait in Run<App>.waits
        where await adopt(Array(stepNames[..<start] + [wait.name] + stepNames[(start + size)...])) { return true }
      }
    }
    return false
  }

  private mutating func adopt(without removed: [Int]) async -> Bool {
    await adopt(stepNames.indices.filter { !removed.contains($0) }.map { stepNames[$0] })
  }

  /// Replays the steps that are still possible, and keeps them if they have the same finding.
  @discardableResult
  private mutating func adopt(_ candidate: [String], timeout: Duration? = nil, onlyIfSimpler: Bool = true) async -> Bool
  {
    let patience = timeout ?? (finding.isHang ? explorer.timeout / 20 : explorer.timeout)
    let outcome = await Run.perform(of: explorer, coverage: Coverage(), timeout: patience) { [finding] run in
      for name in candidate where !run.isOver { await run.take(named: name) }
      if finding.needsEnding { await run.end() }
    }
    let isSimpler =
      (outcome.stepNames.count, outcome.stepNames.joined().count) < (stepNames.count, stepNames.joined().count)
    guard let found = outcome.finding, found.kind == finding.kind, isSimpler || !onlyIfSimpler else { return false }
    stepNames = outcome.stepNames
    finding = found
    return true
  }
}
