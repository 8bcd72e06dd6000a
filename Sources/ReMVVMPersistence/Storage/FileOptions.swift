import Foundation

/// How Apple's systems treat the files of a storage, backups of unreadable data included. Linux has no such settings.
///
///     FileStorage(url, options: FileOptions(protection: .complete, isExcludedFromBackup: true))
public struct FileOptions: Sendable {
  /// When the files can be read, on a device with data protection. `nil` leaves the app's default. A Mac ignores it.
  public var protection: FileProtectionType?
  /// Whether the files stay out of iCloud and other backups, as data that can be downloaded again should.
  public var isExcludedFromBackup: Bool

  /// Makes options. By default they change nothing.
  public init(protection: FileProtectionType? = nil, isExcludedFromBackup: Bool = false) {
    self.protection = protection
    self.isExcludedFromBackup = isExcludedFromBackup
  }

  package var forDatabase: FileOptions {
    var options = self
    if protection?.rawValue == FileProtectionType.complete.rawValue { options.protection = .completeUnlessOpen }
    return options
  }

  package func apply(to path: String) throws {
    #if canImport(Darwin)
      #if !os(macOS)
        if let protection { try FileManager.default.setAttributes([.protectionKey: protection], ofItemAtPath: path) }
      #endif
      guard isExcludedFromBackup else { return }
      var url = URL(fileURLWithPath: path)
      var values = URLResourceValues()
      values.isExcludedFromBackup = true
      try url.setResourceValues(values)
    #endif
  }
}
