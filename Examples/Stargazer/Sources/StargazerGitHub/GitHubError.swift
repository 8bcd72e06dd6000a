import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Why a ``GitHubClient`` could not be made, or could not get a page.
public struct GitHubError: Error, Equatable, CustomStringConvertible {
  /// One short line for the user. It never holds the token.
  public let description: String

  init(_ description: String) {
    self.description = description
  }
}

extension GitHubError {
  static let timedOut = Self("The server took too long to answer, and the request timed out.")
  static let searchTimedOut = Self("GitHub's search timed out before it found anything. Try again.")
  static let tooLarge = Self(
    "The server's answer is too large: the limit is \(GitHubClient.responseLimit / 1_000_000) MB.")
  static let unreadable = Self("The server's answer could not be read: it is not a list of repositories in JSON.")
  static let otherOrigin = Self("The server redirected to another site, which was not contacted.")
  static let tooManyRedirects = Self("The server redirected too many times.")

  /// Foundation's own descriptions are dumps on Linux, and hold URLs that the server chose.
  init(transport error: any Error) {
    self =
      switch (error as? URLError)?.code {
      case .timedOut?: .timedOut
      case .notConnectedToInternet?, .cannotFindHost?, .dnsLookupFailed?, .cannotConnectToHost?:
        Self("Could not connect to the server. Check the network and the server's address.")
      case .secureConnectionFailed?, .serverCertificateUntrusted?, .serverCertificateHasBadDate?,
        .serverCertificateHasUnknownRoot?, .serverCertificateNotYetValid?:
        Self("Could not make a secure connection to the server.")
      default: Self("The connection to the server failed before its answer was complete.")
      }
  }

  /// The error for a response that is not a success.
  init(refusal response: Response, token: Token?) {
    let reason = Explanation(response.body)?.text.presentable(hiding: token, limit: 200)
    if response.isRefusal, let wait = response.rateLimitWait {
      self.init(rateLimitWait: wait, token: token)
      return
    }
    let summary =
      switch response.status {
      case 401: token == nil ? "The server needs a token in GITHUB_TOKEN" : "The server did not accept GITHUB_TOKEN"
      case 403: "The server refused access"
      case 404: "The server has no repository search at that address"
      case 422: "The server did not accept the search"
      case 500...: "The server has a problem; try again later"
      default: "The server gave an unexpected answer"
      }
    self.init("\(summary) (HTTP \(response.status))\(reason.map { ": \($0)" } ?? ".")")
  }

  init(rateLimitWait seconds: Double, token: Token?) {
    let advice = token == nil ? " A token in GITHUB_TOKEN raises the limit." : ""
    self.init("GitHub's rate limit was reached. Try again in \(Self.words(forSeconds: seconds)).\(advice)")
  }

  /// Rounded up, since trying early prolongs a limit.
  private static func words(forSeconds seconds: Double) -> String {
    let unit: (name: String, seconds: Double) =
      switch seconds {
      case ..<120: ("second", 1)
      case ..<7_200: ("minute", 60)
      default: ("hour", 3_600)
      }
    let count = Int((seconds / unit.seconds).rounded(.up))
    return "\(count) \(unit.name)\(count == 1 ? "" : "s")"
  }
}

/// What GitHub puts in the body of a refusal.
private struct Explanation: Decodable {
  struct Detail: Decodable {
    let message: String?
  }

  let message: String
  let errors: [Detail]?

  init?(_ body: Data) {
    guard let explanation = try? JSONDecoder().decode(Explanation.self, from: body) else { return nil }
    self = explanation
  }

  /// One line. A failed validation gives its cause only in the details.
  var text: String {
    (errors?.first?.message ?? message).unicodeScalars
      .split { $0.properties.isWhitespace || $0.properties.generalCategory == .control }
      .map(String.init).joined(separator: " ")
  }
}

extension Response {
  fileprivate var isRefusal: Bool { status == 403 || status == 429 }

  /// The seconds to wait before the next request, from one to a day, or `nil` if no rate limit has been reached.
  var rateLimitWait: Double? { requestedWait.map { min(max($0, 1), 86_400) } }

  /// A limit's reset is by the server's clock, and the device's may be wrong.
  private var serverTime: Date {
    let formatter = DateFormatter()
    formatter.locale = Locale(identifier: "en_US_POSIX")
    formatter.dateFormat = "EEE, dd MMM yyyy HH:mm:ss zzz"
    return self["Date"].flatMap(formatter.date) ?? .now
  }

  /// In GitHub's order of preference. The last request that a limit allows succeeds, and says that none remain.
  private var requestedWait: Double? {
    func number(_ header: String) -> Double? { self[header].flatMap { Int($0) }.map(Double.init) }
    if isRefusal, let seconds = number("Retry-After") { return seconds }
    let isSpent = number("X-RateLimit-Remaining") == 0
    if isSpent, let reset = number("X-RateLimit-Reset") { return reset - serverTime.timeIntervalSince1970 }
    guard isRefusal else { return nil }
    return isSpent || status == 429 || Explanation(body)?.text.lowercased().contains("rate limit") == true ? 60 : nil
  }
}
