import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// One GET request, which follows no redirect and leaves nothing behind.
enum Transfer {
  private static let relay = Relay()
  private static let session: URLSession = {
    let configuration = URLSessionConfiguration.ephemeral
    configuration.urlCache = nil
    configuration.urlCredentialStorage = nil
    configuration.httpCookieStorage = nil
    configuration.httpShouldSetCookies = false
    // Transfers abandoned on Linux keep their connections, and new ones must not queue behind them.
    configuration.httpMaximumConnectionsPerHost = 256
    return URLSession(configuration: configuration, delegate: relay, delegateQueue: nil)
  }()

  static func get(_ url: URL, headers: [String: String], byteLimit: Int, timeout: Duration) async throws -> Response {
    try Task.checkCancellation()
    var request = URLRequest(url: url)
    request.allHTTPHeaderFields = headers
    // This ends an abandoned transfer that has gone quiet. Linux rounds it down to whole seconds.
    request.timeoutInterval = TimeInterval(timeout.components.seconds) + 1

    let chunks = AsyncThrowingStream.makeStream(of: Data.self)
    let task = session.dataTask(with: request)
    relay[task] = chunks.continuation
    task.resume()
    defer {
      relay[task] = nil
      // On Linux, cancelling a task just as it completes crashes Foundation. There it runs on, and its data is dropped.
      #if !canImport(FoundationNetworking)
        task.cancel()
      #endif
    }

    var body = Data()
    for try await chunk in chunks.stream {
      guard body.count + chunk.count <= byteLimit else { throw GitHubError.tooLarge }
      body.append(chunk)
    }
    try Task.checkCancellation()
    guard let head = task.response as? HTTPURLResponse else { throw GitHubError.unreadable }
    return Response(url: url, head: head, body: body)
  }
}

/// Hands each task's data to its reader. On Linux, a task's own delegate would not be called.
///
/// It is safe to share because `lock` guards its only state.
private final class Relay: NSObject, URLSessionDataDelegate, @unchecked Sendable {
  typealias Reader = AsyncThrowingStream<Data, any Error>.Continuation

  private let lock = NSLock()
  private var readers: [Int: Reader] = [:]

  subscript(task: URLSessionTask) -> Reader? {
    get { lock.withLock { readers[task.taskIdentifier] } }
    set { lock.withLock { readers[task.taskIdentifier] = newValue } }
  }

  func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
    self[dataTask]?.yield(data)
  }

  func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
    self[task]?.finish(throwing: error.map(GitHubError.init(transport:)))
  }

  func urlSession(
    _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
    newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
  ) {
    completionHandler(nil)
  }

  #if canImport(FoundationNetworking)
    /// Linux asks this once a whole 401 has come, and never completes a task that has no password to give.
    func urlSession(
      _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
      completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
      self[task]?.finish()
      completionHandler(.performDefaultHandling, nil)
    }
  #endif
}
