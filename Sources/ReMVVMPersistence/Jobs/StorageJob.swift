import Foundation

/// One use of a storage, such as a load or a save, on a thread of its own.
///
/// Its body is ordinary blocking code, which calls `onMain` for each step that needs the main actor. Those steps are served
/// by a task or, when the caller cannot wait for one, as at exit, by a loop that blocks. So both take the same path.
final class StorageJob: Sendable {
  typealias Body = @Sendable (StorageJob) throws -> Void

  /// Thrown by `onMain` once a test has killed the app.
  struct Killed: LocalizedError {
    var errorDescription: String? { "the app has been killed" }
  }

  /// Carries a step's outcome to the job's thread. Safe: that thread waits until it has been set, and then has it alone.
  private final class Outcome<Value>: @unchecked Sendable {
    var result: Result<Value, any Error> = .failure(Killed())
  }

  @MainActor var isKilled: Bool = false
  @MainActor private(set) var isInStep: Bool = false
  @MainActor private var prepare: (@MainActor (StorageJob) -> Body)?
  /// `nil` once it has been called.
  @MainActor private var finish: (@MainActor ((any Error)?) -> Void)?

  private let steps: Locked<[@MainActor () -> Void]> = Locked([])
  private let hasStep: DispatchSemaphore = DispatchSemaphore(value: 0)
  private let wakeUps: AsyncStream<Void>.Continuation

  /// The steps run with the task-local values of the caller.
  ///
  /// - Parameter prepare: The first step, which is taken as the job starts, and gives its body.
  @MainActor init(
    _ prepare: @escaping @MainActor (StorageJob) -> Body, then finish: @escaping @MainActor ((any Error)?) -> Void
  ) {
    let (stream, wakeUps) = AsyncStream<Void>.makeStream()
    self.wakeUps = wakeUps
    self.prepare = prepare
    self.finish = finish
    Work.startUnownedTask { [self] in for await _ in stream { serve() } }
  }

  @MainActor func start() {
    guard let prepare = prepare.take() else { return }
    // The thread outlives the job, so it must release all that the body holds.
    let body: Locked<Body?> = Locked(isKilled ? nil : prepare(self))
    Thread.detachWithDeepStack { [self] in
      var failure: (any Error)?
      do { if try body.update({ $0.take() })?(self) == nil { throw Killed() } } catch { failure = error }
      post { [self, failure] in
        wakeUps.finish()
        finish.take()?(failure)
      }
    }
  }

  /// Blocks the main actor until the job is over. It must not be in one of its own steps.
  @MainActor func finishNow() {
    start()
    while finish != nil {
      hasStep.wait()
      serve()
    }
  }

  /// Runs `body` on the main actor, and waits for it.
  func onMain<Value>(_ body: @escaping @MainActor () throws -> Value) throws -> Value {
    let outcome = Outcome<Value>()
    let done = DispatchSemaphore(value: 0)
    let perform: @MainActor () -> Void = { [self] in
      let wasInStep = exchange(&isInStep, with: true)
      if !isKilled { outcome.result = Result { try body() } }
      isInStep = wasInStep
      done.signal()
    }
    if MainQueue.isCurrent { MainActor.assumeIsolated(perform) } else { post(perform) }
    done.wait()
    return try outcome.result.get()
  }

  /// Runs `body` on the main actor just before the next step, or the end. It saves a change of thread, which costs as
  /// much as a small commit.
  func withNextStep(_ body: @escaping @MainActor () -> Void) {
    steps.update { $0.append(body) }
  }

  /// Runs `next` on the main actor, and does not wait for it.
  private func post(_ next: @escaping @MainActor () -> Void) {
    withNextStep(next)
    hasStep.signal()
    wakeUps.yield()
  }

  /// What a step sets off is of the present, whenever the job was asked for.
  @MainActor private func serve() {
    for step in steps.update({ exchange(&$0, with: []) }) { Origin.with(nil, step) }
  }
}

extension Thread {
  /// Coding recurses as deeply as the JSON is nested, which the 512 KB of a dispatch queue's thread may not hold.
  static func detachWithDeepStack(_ body: @escaping @Sendable () -> Void) {
    let thread = Thread(block: body)
    thread.stackSize = 16 << 20
    thread.start()
  }
}
