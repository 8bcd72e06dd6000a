import Foundation

/// What one session has been asked to remember for the next launch.
@MainActor package struct FirstScreens {
  /// The slice. Values and screens are JSON, as text, so that one which no longer decodes spares the others.
  struct Record: Codable {
    /// A hash of the windows' user.
    let user: String?
    let values: [String: String]
    /// By the name of their own slice. They are cut at the first screen that remembers nothing.
    let screens: [String: String]
  }

  struct Value {
    /// `nil` while it is not ready.
    let content: (any Encodable)?
    let scope: Scope
  }

  package nonisolated static let sliceName: String = "remvvm.firstScreens"

  var values: [String: Value] = [:]
  /// As they were last captured. The windows may be gone by the last save.
  var screens: [String: String] = [:]
}
