import CoreFoundation
import Foundation

/// The nanoseconds of CPU time that the process and its finished children have used. Other programs do not add to it.
func processTime() -> Double {
  var time = timespec()
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time)
  var children = rusage()
  #if canImport(Darwin)
    getrusage(RUSAGE_CHILDREN, &children)
  #else
    getrusage(RUSAGE_CHILDREN.rawValue, &children)
  #endif
  let own = Duration(time)
  return (own + Duration(children.ru_utime) + Duration(children.ru_stime)) / .nanoseconds(1)
}

/// Nanoseconds by the wall clock, for work that is spread over cores or overlaps with other work.
func clockTime() -> Double { Double(DispatchTime.now().uptimeNanoseconds) }

/// The meter of a workload that prepares each iteration, and times only a part of it.
@MainActor enum Stopwatch {
  static var total: Double = 0
  /// While this is set, `time` measures `peak` instead.
  static var isWeighing: Bool = false
  private(set) static var peak: Int?

  static func read() -> Double { total }

  static func time<Value>(by meter: () -> Double = processTime, _ body: () -> Value) -> Value {
    finishCleaningUp()
    var value: Value?
    if isWeighing { peak = peakBytes { value = body() } }
    if let value { return value }
    let start = meter()
    defer { total += meter() - start }
    return body()
  }
}

/// The bytes that the allocator has handed out, with its own overhead.
func heapBytes() -> Int {
  #if canImport(Darwin)
    mstats().bytes_used
  #else
    mallinfo2().uordblks + mallinfo2().hblkhd
  #endif
}

/// How far `body` raises the resident memory at its highest. Only Linux can tell.
func peakBytes(during body: () -> Void) -> Int? {
  #if canImport(Glibc)
    func peak() -> Int? {
      let status = try? String(contentsOfFile: "/proc/self/status", encoding: .utf8)
      return status?.firstMatch(of: /VmHWM:\s*(\d+)/).flatMap { Int($0.1) }.map { $0 * 1024 }
    }
    // Give freed memory back, or `body` would reuse it unseen. Swift does not import the function; this is its C type.
    guard let trim = dlsym(nil, "malloc_trim") else { return nil }
    _ = unsafeBitCast(trim, to: (@convention(c) (Int) -> Int32).self)(0)
    // This makes Linux forget the peak so far.
    guard (try? FileHandle(forWritingAtPath: "/proc/self/clear_refs")?.write(contentsOf: Data("5".utf8))) != nil,
      let before = peak()
    else { return nil }
    body()
    return peak().map { $0 - before }
  #else
    return nil
  #endif
}

/// The bytes that `body` hands to the system to write. Only Linux can tell.
func bytesWritten(during body: () -> Void) -> Int? {
  func total() -> Int? {
    let counts = try? String(contentsOfFile: "/proc/self/io", encoding: .utf8)
    return counts?.firstMatch(of: /wchar:\s*(\d+)/).flatMap { Int($0.1) }
  }
  guard let before = total() else { return nil }
  body()
  return total().map { $0 - before }
}

/// The longest that another task waits for the main actor while `body` runs, in nanoseconds on the wall clock.
@MainActor func longestWaitForMainActor(during body: @escaping @MainActor () async throws -> Void) -> Double? {
  waitFor {
    var longest = Duration.zero
    var last = ContinuousClock.now
    var isDone = false
    let task = Task {
      defer { isDone = true }
      try await body()
    }
    while !isDone {
      await Task.yield()
      longest = max(longest, .now - last)
      last = .now
    }
    try await task.value
    return longest / .nanoseconds(1)
  }
}
