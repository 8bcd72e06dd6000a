import Foundation

/// The API's base URL, and so the one origin that may be contacted.
struct Server {
  /// `URLComponents` would leave `+` alone, which servers read as a space, and C++ would become C.
  private static let unreserved = CharacterSet(
    charactersIn: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~")

  private let base: URL

  /// No error repeats `text`, which may hold a password, or be a token in the wrong place.
  init(_ text: String) throws(GitHubError) {
    guard let url = URL(string: text.trimmingCharacters(in: .pastedSpace)), url.isWebAddress,
      (1...65_535).contains(url.port ?? 1)
    else {
      throw GitHubError("The server must be an http or https URL, such as \(GitHubClient.defaultServer).")
    }
    guard !url.hasCredentials else {
      throw GitHubError("The server's URL must not hold a user name or password. Put a token in GITHUB_TOKEN.")
    }
    guard url.query() == nil, url.fragment() == nil else {
      throw GitHubError("The server's URL must not have a query or a fragment.")
    }
    base = url
  }

  func url(_ path: String) -> URL { base.appending(path: path) }

  func url(_ path: String, query: KeyValuePairs<String, String>) -> URL {
    // Neither can fail: a `String` is always valid Unicode, and escaped text keeps a valid URL valid.
    let items = query.map { "\($0)=\($1.addingPercentEncoding(withAllowedCharacters: Self.unreserved)!)" }
    return URL(string: "\(base.appending(path: path).absoluteString)?\(items.joined(separator: "&"))")!
  }

  /// Whether `url` has the same scheme, host and port.
  func owns(_ url: URL) -> Bool {
    url.origin == base.origin && !url.hasCredentials
  }
}

extension URL {
  var isWebAddress: Bool { ["http", "https"].contains(origin.scheme) && !origin.host.isEmpty }

  fileprivate var hasCredentials: Bool { user() != nil || password() != nil }

  fileprivate var origin: (scheme: String, host: String, port: Int) {
    let scheme = scheme?.lowercased() ?? ""
    return (scheme, host()?.lowercased() ?? "", port ?? (scheme == "https" ? 443 : 80))
  }
}

extension CharacterSet {
  /// What comes along when text is copied from a page or read from a file.
  static let pastedSpace = whitespacesAndNewlines.union(CharacterSet(charactersIn: "\u{FEFF}\u{200B}"))
}
