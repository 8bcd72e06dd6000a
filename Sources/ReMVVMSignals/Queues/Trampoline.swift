/// Turns steps that ask for further steps from inside themselves into a loop, which keeps the stack flat.
@MainActor @usableFromInline final class Trampoline: ReentrancyQueue<@MainActor () -> Void> {
  @usableFromInline override init() {}

  /// Runs `step` now or, if one is running, after that one and those that are waiting.
  @usableFromInline func run(_ step: @escaping @MainActor () -> Void) {
    guard !isRunning else { return append(step) }
    run(step, thenEach: { $0() }, limit: .max)
  }
}
