/// Runs a stage on the main actor for a small change, and lends it to another thread for a long pass.
///
/// Invariant: `output` is the stage's for `seen`, unless a pass is under way. Then it is for an earlier input of the
/// same era.
@MainActor final class BackgroundStage<Stage: RowStage>
where Stage.Element: Sendable, Stage.Parameter: Equatable & Sendable, Stage.Output: Sendable {
  private typealias Input = (rows: Entities<Stage.Element>, parameter: Stage.Parameter)

  /// Safe to send: the stage shares only `Sendable` values, and the main actor leaves it alone while there is a `pass`.
  private final class Loan: @unchecked Sendable {
    var stage: Stage

    init(_ stage: Stage) {
      self.stage = stage
    }

    @concurrent func update(to input: Input) async -> Stage.Output {
      stage.update(to: input.rows, with: input.parameter)
    }
  }

  /// Grows at the end of each pass, which makes the graph call `update` again.
  let passCount: ValueSignal<Int> = ValueSignal(0)

  private let makeStage: @Sendable () -> Stage
  private let lifetime: Lifetime = Lifetime()
  private var loan: Loan
  private var pass: Work?
  private var seen: Input?
  private var output: Stage.Output?
  private var era: Int = Origin.presentEra

  init(_ makeStage: @escaping @Sendable () -> Stage) {
    self.makeStage = makeStage
    loan = Loan(makeStage())
  }

  func update(to rows: Entities<Stage.Element>, with parameter: Stage.Parameter, from source: Node) -> (
    Stage.Output, isBuilding: Bool
  ) {
    let isShort = rows.count <= 1_000
    // What is shown meanwhile must not be an earlier account's.
    let isNewEra = source.hasNewData(since: exchange(&era, with: Origin.presentEra))
    if pass != nil, isShort || isNewEra {
      pass.take()?.cancel()
      (loan, seen) = (Loan(makeStage()), nil)
    }
    if pass == nil, isShort || isNear(rows, parameter) {
      seen = (rows, parameter)
      let result = loan.stage.update(to: rows, with: parameter)
      output = result
      return (result, false)
    }
    if pass == nil { beginPass(to: (rows, parameter)) }
    if let output, !isNewEra { return (output, true) }
    var empty = makeStage()
    let result = empty.update(to: [], with: parameter)
    output = result
    return (result, true)
  }

  private func isNear(_ rows: Entities<Stage.Element>, _ parameter: Stage.Parameter) -> Bool {
    guard let seen, isUnchanged(seen.parameter, parameter) else { return false }
    return rows.difference(since: seen.rows, limit: 200) { _, _ in false } != nil
  }

  private func beginPass(to input: Input) {
    seen = input
    // The work is the list's own, whichever action has led to it.
    pass = Origin.with(nil) {
      lifetime.run { [loan] in
        await loan.update(to: input)
      } then: { [weak self] in
        self?.finishPass(with: $0)
      }
    }
    pass?.isExpendable = true
  }

  private func finishPass(with result: Stage.Output) {
    pass = nil
    let old = Locked(exchange(&output, with: result))
    passCount.value += 1
    // Freeing a long list takes milliseconds too.
    Task.detached { _ = old.update { $0.take() } }
  }
}

/// Marks a place in the graph that `isBuilding` asks.
struct BuildStatus: Equatable {
  let isBuilding: Bool
}

extension CurrentValue {
  /// The first of the pair. The second becomes `isBuilding` of everything that is made from it.
  package func withBuildStatus<Output: Equatable>() -> CurrentValue<Output> where Value == (Output, isBuilding: Bool) {
    combineLatest(self, select { BuildStatus(isBuilding: $0.isBuilding) }).select { $0.0.0 }
  }
}
