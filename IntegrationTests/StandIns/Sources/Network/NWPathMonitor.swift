// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

import Dispatch
import Synchronization

public struct NWPath: Sendable {
  public enum Status: Sendable { case satisfied, unsatisfied, requiresConnection }

  public let status: Status
}

public final class NWPathMonitor: Sendable {
  private static let started: Mutex<[(monitor: NWPathMonitor, queue: DispatchQueue)]> = Mutex([])
  private let handler: Mutex<(@Sendable (NWPath) -> Void)?> = Mutex(nil)

  public init() {}

  public var pathUpdateHandler: (@Sendable (NWPath) -> Void)? {
    get { handler.withLock { $0 } }
    set { handler.withLock { $0 = newValue } }
  }

  public func start(queue: DispatchQueue) { Self.started.withLock { $0.append((self, queue)) } }

  /// Returns when every monitor has been told.
  package static func change(to status: NWPath.Status) async {
    for (monitor, queue) in started.withLock({ $0 }) {
      await withCheckedContinuation { told in
        queue.async {
          monitor.pathUpdateHandler?(NWPath(status: status))
          told.resume()
        }
      }
    }
  }
}
