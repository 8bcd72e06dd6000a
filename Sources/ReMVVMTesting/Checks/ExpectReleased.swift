/// Fails the test unless the object that `make` returns is deallocated once `make` has returned and work has settled.
///
///     await expectReleased {
///       let viewModel = SearchViewModel()
///       viewModel.text.value = "swift"
///       return viewModel
///     }
///
/// `make` runs on the test's ``ManualClock``, or else on a new one.
///
/// - Parameters:
///   - timeout: How long work may take to settle, in real time.
///   - file: The file in which a failure is shown.
///   - line: The line at which it is shown.
///   - make: Makes the object and uses it.
@MainActor public func expectReleased<Object: AnyObject>(
  timeout: Duration = .seconds(30), file: StaticString = #filePath, line: UInt = #line,
  _ make: @MainActor () async throws -> Object
) async rethrows {
  let clock = ManualClock.currentOrNew
  weak var object: Object?
  try await clock.asCurrent {
    let made = try await make()
    object = made
  }
  guard await clock.advance(by: .zero, timeout: timeout, at: CallSite(file, line)), let object else { return }
  fail(
    "\(type(of: object)) was not freed. Look for a subscription, work or a stored closure that captures it strongly.",
    at: CallSite(file, line))
}
