/// Knows which of a store's queued actions come before a marked point, such as a call that clears saved data.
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
    let labels: [String]
  }

  /// The labels of the marked points that the current job's action comes before.
  private(set) var marksAhead: [String] = []
  private var job: Int = 0
  private var generation: Int = 0
  private var lastJobOfGeneration: Int = 0
  private var marks: [Mark] = []

  /// - Parameter queued: How many jobs are waiting behind this one.
  mutating func beginJob(queued: Int) {
    job += 1
    if job > lastJobOfGeneration {
      generation += 1
      lastJobOfGeneration = job + queued
    }
    guard !marks.isEmpty || !marksAhead.isEmpty else { return }
    for index in marks.indices where job == marks[index].lastJobBefore + 1 {
      marks[index].generation += 1
      marks[index].lastJobBefore = job + queued
    }
    marksAhead = marks.filter { $0.generation == generation && job <= $0.lastJobBefore }.flatMap(\.labels)
  }

  /// - Parameter includesCurrentJob: Whether the current action has been reduced already.
  mutating func mark(_ labels: [String], queued: Int, includesCurrentJob: Bool) {
    if includesCurrentJob { marksAhead += labels }
    marks.append(Mark(generation: generation + 1, lastJobBefore: job + queued, labels: labels))
  }

  /// Call when the queue has been emptied.
  mutating func reset() {
    lastJobOfGeneration = job
    marks = []
  }
}
