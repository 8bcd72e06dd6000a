import Foundation

/// Where a JMAP server is, and the credentials for it. It never shows them, and gives them to that origin alone.
public struct Login: Sendable, CustomStringConvertible, CustomReflectable {
  /// Why a URL or the environment cannot be used. It repeats neither.
  public struct Problem: Error, CustomStringConvertible {
    /// The problem, and what to do.
    public let description: String
  }

  let url: URL
  let authorization: String
  /// Tells users and servers apart on the disk, without naming them.
  let fingerprint: String

  /// Takes the server's address or its session URL, and `JMAP_USER` and `JMAP_PASSWORD` from `environment`.
  public init(url text: String, environment: [String: String] = ProcessInfo.processInfo.environment) throws(Problem) {
    guard let url = URL(string: text.trimmingCharacters(in: .pastedSpace)),
      ["http", "https"].contains(url.origin.scheme),
      !url.origin.host.isEmpty, (1...65_535).contains(url.origin.port)
    else { throw Problem(description: "The JMAP server must be a URL such as https://mail.example.com.") }
    guard url.user() == nil, url.password() == nil else {
      throw Problem(description: "The URL must not hold credentials. Put them in JMAP_USER and JMAP_PASSWORD.")
    }
    guard url.origin.scheme == "https" || ["localhost", "127.0.0.1", "::1"].contains(url.origin.host) else {
      throw Problem(description: "Over http the password would travel in the clear. Use https.")
    }
    let user = environment["JMAP_USER", default: ""].trimmingCharacters(in: .pastedSpace)
    let password = environment["JMAP_PASSWORD", default: ""].trimmingCharacters(in: .newlines)
    guard !user.isEmpty, !user.contains(":"), !password.isEmpty else {
      throw Problem(description: "Set JMAP_USER, which may have no colon, and JMAP_PASSWORD.")
    }
    self.url = url.path().count > 1 ? url : URL(string: "/.well-known/jmap", relativeTo: url)?.absoluteURL ?? url
    authorization = "Basic " + Data("\(user):\(password)".utf8).base64EncodedString()
    fingerprint = String("\(user) \(url.origin.host) \(url.origin.port)".stableHash, radix: 16)
  }

  /// The server's host.
  public var description: String { url.origin.host }
  /// Nothing, so that a dump or the inspector shows no password.
  public var customMirror: Mirror { Mirror(self, children: []) }

  /// The URL that the server has pointed to, unless that would take the credentials elsewhere.
  func resolve(_ reference: String) -> URL? {
    guard let other = URL(string: reference, relativeTo: url)?.absoluteURL, other.origin == url.origin else {
      return nil
    }
    return other
  }
}

extension URL {
  var origin: (scheme: String, host: String, port: Int) {
    let scheme = scheme?.lowercased() ?? ""
    return (scheme, host()?.lowercased() ?? "", port ?? (scheme == "https" ? 443 : 80))
  }
}

extension CharacterSet {
  /// What comes along when text is copied from a page or read from a file.
  fileprivate static let pastedSpace = whitespacesAndNewlines.union(CharacterSet(charactersIn: "\u{FEFF}\u{200B}"))
}

extension String {
  /// FNV-1a, cut to a positive number. Swift's own hash differs between launches.
  var stableHash: Int {
    Int(truncatingIfNeeded: utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 })
      & .max
  }
}
