import Foundation
import Testing

/// A small HTTP server on 127.0.0.1, with a thread for each connection.
///
/// It keeps its port until the process ends, so a request that one test abandoned cannot reach another test's server.
/// It is safe to share because `lock` guards all that changes.
final class LoopbackServer: @unchecked Sendable {
  typealias Handler = @Sendable (Request) -> Reply

  let url: String
  private let lock = NSLock()
  private var handler: Handler
  private var log: [Request] = []

  init(_ handler: @escaping Handler = Reply.catalogue) throws {
    let listener = try Socket.listening()
    self.handler = handler
    url = "http://127.0.0.1:\(listener.port)"
    Thread.detachNewThread { [self] in
      while let connection = listener.nextConnection() { Thread.detachNewThread { self.serve(connection) } }
    }
  }

  var requests: [Request] { lock.withLock { log } }

  func answer(with handler: @escaping Handler) {
    lock.withLock { self.handler = handler }
  }

  private func serve(_ connection: Socket) {
    defer { connection.hangUp() }
    var head = Data()
    while head.suffix(4) != Data("\r\n\r\n".utf8) {
      guard let more = connection.receive() else { return }
      head += more
    }
    let request = Request(head: String(decoding: head, as: UTF8.self), origin: url)
    let handler = lock.withLock {
      log.append(request)
      return self.handler
    }
    handler(request).write(connection)
  }
}

struct Request {
  let origin: String
  /// The path and query, as sent.
  let target: String
  /// By their names in lower case.
  let headers: [String: String]

  init(head: String, origin: String) {
    let lines = head.split(separator: "\r\n")
    self.origin = origin
    target = String(lines[0].split(separator: " ")[1])
    let fields = lines.dropFirst().map { $0.split(separator: ": ", maxSplits: 1) }
    headers = Dictionary(fields.map { ($0[0].lowercased(), $0.dropFirst().joined()) }) { "\($0), \($1)" }
  }

  /// A query item, read as servers do: `+` is a space.
  subscript(name: String) -> String? {
    URLComponents(string: target.replacing("+", with: "%20"))?.queryItems?.last { $0.name == name }?.value
  }

  var page: Int { self["page"].flatMap { Int($0) } ?? 1 }
}

struct Socket {
  let descriptor: Int32

  static func listening() throws -> Socket {
    #if os(Linux)
      let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
    #else
      let descriptor = socket(AF_INET, SOCK_STREAM, 0)
    #endif
    // Clients hang up in the middle of a reply.
    signal(SIGPIPE, SIG_IGN)
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = inet_addr("127.0.0.1")
    // Safe: the two address types have one size, and the socket calls are made to take either.
    var generic = unsafeBitCast(address, to: sockaddr.self)
    let isReady =
      bind(descriptor, &generic, socklen_t(MemoryLayout<sockaddr>.size)) == 0 && listen(descriptor, 512) == 0
    try #require(isReady, "Could not listen on 127.0.0.1")
    return Socket(descriptor: descriptor)
  }

  var port: UInt16 {
    var address = sockaddr()
    var size = socklen_t(MemoryLayout<sockaddr>.size)
    getsockname(descriptor, &address, &size)
    // Safe: it was bound to an IPv4 address.
    return UInt16(bigEndian: unsafeBitCast(address, to: sockaddr_in.self).sin_port)
  }

  func nextConnection() -> Socket? {
    while true {
      let connection = accept(descriptor, nil, nil)
      if connection >= 0 { return Socket(descriptor: connection) }
      guard errno == EINTR || errno == ECONNABORTED else { return nil }
    }
  }

  /// The next bytes, or `nil` once the client has hung up.
  func receive() -> Data? {
    var buffer = [UInt8](repeating: 0, count: 4_096)
    let count = read(descriptor, &buffer, buffer.count)
    return count > 0 ? Data(buffer.prefix(count)) : nil
  }

  /// Whether the client was still there to take it.
  @discardableResult
  func send(_ text: String) -> Bool {
    (try? FileHandle(fileDescriptor: descriptor).write(contentsOf: Data(text.utf8))) != nil
  }

  func hangUp() {
    close(descriptor)
  }
}
