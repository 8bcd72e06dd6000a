import Foundation
import MailroomApp

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Makes JMAP method calls (RFC 8620) over HTTP, and turns each failure into a `ServerError`.
@MainActor final class Connection {
  private struct SessionResource: Decodable {
    let apiUrl: String
    let primaryAccounts: [String: String]
  }

  /// `[name, arguments, id]`, where the name is "error" if the call has failed.
  private struct Response<Arguments: Decodable>: Decodable {
    let result: Result<Arguments, MethodError>

    init(from decoder: any Decoder) throws {
      var parts = try decoder.unkeyedContainer()
      let isError = try parts.decode(String.self) == "error"
      result = try isError ? .failure(parts.decode(MethodError.self)) : .success(parts.decode(Arguments.self))
    }
  }

  /// Leaves redirects and logins to `request`.
  private final class Delegate: NSObject, URLSessionTaskDelegate {
    func urlSession(
      _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
      newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) { completionHandler(nil) }

    #if canImport(FoundationNetworking)
      /// Linux asks this after a 401, and by default never completes the task.
      func urlSession(
        _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
      ) { completionHandler(.cancelAuthenticationChallenge, nil) }
    #endif
  }

  private static let mail = "urn:ietf:params:jmap:mail"

  private let login: Login
  private let session = URLSession(configuration: .ephemeral, delegate: Delegate(), delegateQueue: nil)
  private var endpoint: (url: URL, account: String)?

  init(_ login: Login) {
    self.login = login
    // On Linux, URLSession would hand a request for loopback, with its password, to the proxy in `http_proxy`.
    if login.url.origin.scheme == "http" { for name in ["http_proxy", "all_proxy", "ALL_PROXY"] { unsetenv(name) } }
  }

  deinit { session.finishTasksAndInvalidate() }

  func call<Reply: Decodable>(_ method: String, _ arguments: [String: Any]) async throws -> Reply {
    let (url, account) = try await findEndpoint()
    let call: [Any] = [method, arguments.merging(["accountId": account]) { $1 }, "0"]
    let body = try JSONSerialization.data(withJSONObject: [
      "using": ["urn:ietf:params:jmap:core", Self.mail], "methodCalls": [call],
    ])
    let reply: Replies<Reply> = try await request(url, body: body)
    guard let response = reply.methodResponses.first else { throw ServerError.unreachable }
    return try response.result.mapError(\.serverError).get()
  }

  private struct Replies<Arguments: Decodable>: Decodable {
    let methodResponses: [Response<Arguments>]
  }

  private func findEndpoint() async throws -> (url: URL, account: String) {
    if let endpoint { return endpoint }
    let found: SessionResource = try await request(login.url, body: nil)
    guard let url = login.resolve(found.apiUrl), let account = found.primaryAccounts[Self.mail] else {
      throw ServerError.needsAttention(reason: "\(login) has no mail for this user, or keeps it on another server.")
    }
    endpoint = (url, account)
    return (url, account)
  }

  private func request<Reply: Decodable>(_ url: URL, body: Data?, redirects: Int = 0) async throws -> Reply {
    var request = URLRequest(url: url)
    request.timeoutInterval = 30
    request.httpMethod = body == nil ? "GET" : "POST"
    request.httpBody = body
    request.allHTTPHeaderFields = [
      "Authorization": login.authorization, "Accept": "application/json", "Content-Type": "application/json",
    ]
    let (data, response) = try await transfer(request)
    switch response.statusCode {
    case 200:
      do { return try JSONDecoder().decode(Reply.self, from: data) } catch {
        throw ServerError.needsAttention(reason: "The answer from \(login) is not JMAP.")
      }
    case 301, 302, 307, 308:
      guard redirects < 3, let next = response.value(forHTTPHeaderField: "Location").flatMap(login.resolve) else {
        throw ServerError.needsAttention(reason: "\(login) redirects to another server. Give that one's URL.")
      }
      return try await self.request(next, body: body, redirects: redirects + 1)
    case 401, 403:
      throw ServerError.needsAttention(reason: "\(login) does not accept JMAP_USER and JMAP_PASSWORD.")
    case 429, 503:
      let seconds = response.value(forHTTPHeaderField: "Retry-After").flatMap { Int($0) } ?? 0
      throw ServerError.busy(for: .seconds(min(seconds, 3_600)))
    case 400 where body != nil, 413:
      throw ServerError.refused(reason: "The request is too large, or not understood.")
    case 408, 500...:
      throw ServerError.unreachable
    default:
      endpoint = nil
      throw ServerError.needsAttention(reason: "\(login) answers \(response.statusCode), so it may not speak JMAP.")
    }
  }

  /// A cancelled caller stops waiting, but the transfer goes on. Cancelling one can crash URLSession on Linux.
  private func transfer(_ request: URLRequest) async throws -> (Data, HTTPURLResponse) {
    try Task.checkCancellation()
    let (completions, completion) = AsyncStream.makeStream(of: (Data?, (any Error)?).self)
    let task = session.dataTask(with: request) { data, _, error in completion.yield((data, error)) }
    task.resume()
    guard let (data, error) = await completions.first(where: { @Sendable _ in true }),
      let response = task.response as? HTTPURLResponse, error == nil || response.statusCode == 401
    else { throw ServerError.unreachable }
    return (data ?? Data(), response)
  }
}

/// Why a call has failed, or why one object could not be made or changed.
struct MethodError: Error, Decodable {
  let type: String
  let properties: [String]?

  var serverError: ServerError {
    if ["serverFail", "serverPartialFail", "serverUnavailable", "rateLimit"].contains(type) { return .unreachable }
    let cause = properties.map { "\(type): \($0.joined(separator: ", "))" } ?? type
    return .refused(reason: "The server has refused a change (\(cause.prefix(100))).")
  }
}
