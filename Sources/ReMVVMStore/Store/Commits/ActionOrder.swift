/// Knows which of a store's queued actions come before a marked point: a call that clears saved data.
///
/// An action comes before the point if it would have finished by then, had every dispatch run at once as it does from the
/// top level. So the answer does not depend on whether the caller happens to be inside the store.
///
/// Jobs are numbered in the order they run, and run in generations: first the outermost call, then the jobs that it
/// queued, then the jobs that those queued. When a point is marked:
///
/// - The rest of the current generation was dispatched after the current job, and so comes after the point.
/// - What there is so far of the next generation comes before it, and so does whatever those jobs go on to queue.
///
/// In each generation the jobs before the point therefore come first, and one number says where they end.
struct ActionOrder {
  private struct Mark {
    var generation: Int
    var lastJobBefore: Int
    let era: Int
  }

  private var job: Int = 0
  private var generation: Int = 0
  private var lastJobOfGeneration: Int = 0
  private var marks: [Mark] = []

  /// - Parameter queued: How many jobs are waiting behind this one.
  /// - Returns: The era that begins at the first point which the job comes before, if there is one.
  @discardableResult mutating func beginJob(queued: Int) -> Int? {
    job += 1
    if job > lastJobOfGeneration {
      generation += 1
      lastJobOfGeneration = job + queued
    }
    guard !marks.isEmpty else { return nil }
    for index in marks.indices where job == marks[index].lastJobBefore + 1 {
      marks[index].generation += 1
      marks[index].lastJobBefore = job + queued
    }
    return marks.first { $0.generation == generation && job <= $0.lastJobBefore }?.era
  }

  mutating func mark(startOf era: Int, queued: Int) {
    marks.append(Mark(generation: generation + 1, lastJobBefore: job + queued, era: era))
  }

  /// Call when the queue has been emptied.
  mutating func reset() {
    lastJobOfGeneration = job
    marks = []
  }
}
