// The one file of the core that differs between platforms.
#if canImport(os)
  import os
#else
  import Glibc
#endif

/// Tells a developer of something that is no mistake, but may be a surprise. It must quote none of the user's data.
package func logNotice(_ text: String) {
  #if canImport(os)
    Logger(subsystem: "ReMVVM", category: "Notice").notice("\(text, privacy: .public)")
  #else
    writeToStandardError("ReMVVM: " + text)
  #endif
}

extension Misuse {
  /// Hands the report to the system at once, so that killing the app does not lose it.
  func log() {
    #if canImport(os)
      // The problem may quote the user's data, so only Xcode shows that.
      let logger = Logger(subsystem: "ReMVVM", category: "Misuse")
      logger.fault("\(heading, privacy: .public) \(problem.escapingControls) \(remedy, privacy: .public)")
    #else
      writeToStandardError(description)
    #endif
  }
}

#if !canImport(os)
  private func writeToStandardError(_ text: String) {
    let line = text.escapingControls + "\n"
    _ = write(STDERR_FILENO, line, line.utf8.count)
  }
#endif
