/// A mistake in how the library was called: what happened, the remedy, and where.
///
/// The library reports a misuse and carries on. It stops the program only where no sane value exists to carry on with.
public struct Misuse: Sendable, Equatable, CustomStringConvertible {
  /// What happened, and to what.
  public let problem: String
  /// What to do instead.
  public let remedy: String
  /// The caller's file.
  public let fileID: String
  /// The caller's line.
  public let line: UInt

  /// The whole report on one line.
  public var description: String { "\(heading) \(problem) \(remedy)" }

  var heading: String { "\(fileID):\(line): ReMVVM misuse:" }
}

extension Misuse {
  /// Receives every misuse outside a ``reporting(to:_:)-(_,()->Value)`` scope.
  ///
  /// By default the report goes at once to the system log on Apple platforms, and elsewhere to standard error.
  @MainActor public static var reporter: @MainActor (Misuse) -> Void {
    get { appReporter.value ?? { $0.log() } }
    set { extendLifetime(appReporter.update { exchange(&$0, with: newValue) }) }
  }

  private static let appReporter: Locked<(@MainActor (Misuse) -> Void)?> = Locked(nil)
  private static let scopedReporter: TaskLocal<(@MainActor (Misuse) -> Void)?> = TaskLocal(wrappedValue: nil)

  /// Sends the reports of `body`, and of the work that it starts, to another reporter.
  @MainActor public static func reporting<Value>(
    to reporter: @escaping @MainActor (Misuse) -> Void, _ body: () throws -> Value
  ) rethrows -> Value {
    try scopedReporter.withValue(reporter, operation: body)
  }

  /// Sends the reports of an asynchronous `body`, and of the work that it starts, to another reporter.
  @MainActor public static func reporting<Value>(
    to reporter: @escaping @MainActor (Misuse) -> Void, _ body: @MainActor () async throws -> Value
  ) async rethrows -> Value {
    try await scopedReporter.withValue(reporter) { try await body() }
  }

  /// For code that runs again, and has had its say the first time.
  package static func ignoring<Value>(_ body: () -> Value) -> Value {
    scopedReporter.withValue({ _ in }, operation: body)
  }

  /// From any other thread, a reporter of the app's is called on a later turn of the main actor.
  @usableFromInline package static func report(_ problem: String, remedy: String, at site: CallSite) {
    let misuse = Misuse(problem: problem, remedy: remedy, fileID: "\(site.fileID)", line: site.line)
    guard let reporter = scopedReporter.wrappedValue ?? appReporter.value else { return misuse.log() }
    AppClock.current.nowOrLater { reporter(misuse) }
  }

  @MainActor @usableFromInline package static func stop(_ problem: String, remedy: String, at site: CallSite) -> Never {
    report(problem, remedy: remedy, at: site)
    fatalError("\(problem) \(remedy)", file: site.fileID, line: site.line)
  }
}
