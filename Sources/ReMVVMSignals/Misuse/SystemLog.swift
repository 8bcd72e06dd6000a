// The one file of the core that differs between platforms.
#if canImport(os)
  import os
#else
  import Glibc
#endif

extension Misuse {
  /// Hands the report to the system at once, so that killing the app does not lose it.
  func log() {
    #if canImport(os)
      // The problem may quote the user's data, so only Xcode shows that.
      let logger = Logger(subsystem: "ReMVVM", category: "Misuse")
      logger.fault("\(heading, privacy: .public) \(problem.escapingControls) \(remedy, privacy: .public)")
    #else
      let line = description.escapingControls + "\n"
      _ = write(STDERR_FILENO, line, line.utf8.count)
    #endif
  }
}
