#if canImport(Network)
  import Dispatch
  import Network
#endif

/// Feeds the system clock's `DeviceStatus`.
@MainActor enum SystemStatus {
  // A watch says that it has no path while its requests go through the phone.
  #if canImport(Network) && !os(watchOS)
    private static let monitor: NWPathMonitor = NWPathMonitor()
  #endif

  static let feeding: Void = {
    AppEvents.observing
    #if canImport(Network) && !os(watchOS)
      monitor.pathUpdateHandler = { @Sendable path in
        // A path that `requiresConnection` comes up when a request is made.
        let isOnline = path.status != .unsatisfied
        AppClock.system.nowOrLater { AppClock.system.device.isOnline = isOnline }
      }
      monitor.start(queue: .main)
    #endif
  }()
}
