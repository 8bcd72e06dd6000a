import Foundation

// What the WHATWG URL standard asks for, and Foundation does not do.

extension URLComponents {
  /// Parses what comes before a link's query.
  init?(address: String) {
    var address = address
    // For the web, a backslash is a slash, and any number of slashes may come before the host.
    let web = "(?i)^(https?|wss?|ftp):"
    if address.range(of: web, options: .regularExpression) != nil {
      address = address.replacing(pattern: #"\\"#, with: "/").replacing(pattern: web + "/*", with: "$1://")
    }
    let (start, path) = address.cut(after: "^[^/:]*://[^/]*")
    // If `URLComponents` had to escape anything, it would also escape each existing `%` again.
    let (beforeHost, host) = start.cut(after: "^[^/]*//(.*@)?")
    let isBracketed = host.hasPrefix("[")
    let authority = beforeHost.escaped.withStrayPercentsEscaped.replacing(pattern: "@(?=.*@)", with: "%40")
    guard (host + path).escaped.removingPercentEncoding != nil else { return nil }
    self.init(string: authority + (isBracketed ? host : host.escaped) + path.escaped)
    if port ?? 0 > UInt16.max { return nil }
  }

  /// The host in lower case, and an IPv6 address in its shortest form. `nil` if brackets hold anything else.
  var normalizedHost: String? {
    guard let host = percentEncodedHost, host.hasPrefix("[") else { return host?.lowercased() ?? "" }
    var address = in6_addr()
    var text = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
    // Safe: both calls write only within these two variables.
    guard inet_pton(AF_INET6, String(host.dropFirst().dropLast()), &address) == 1,
      inet_ntop(AF_INET6, &address, &text, socklen_t(text.count)) != nil
    else { return nil }
    return "[\(String(decoding: text.prefix { $0 != 0 }.map(UInt8.init), as: UTF8.self))]"
  }
}

extension String {
  /// Without the spaces and control characters around it, and without any tab or line break.
  var withoutLineBreaks: String {
    let around = CharacterSet(charactersIn: "\0"..."\u{20}").union(.whitespacesAndNewlines).union(["\u{FEFF}"])
    return String(unicodeScalars.filter { !"\t\n\r".unicodeScalars.contains($0) }).trimmingCharacters(in: around)
  }

  /// With every character escaped that a URL cannot have, other than `%`.
  var escaped: String { addingPercentEncoding(withAllowedCharacters: .urlQueryAllowed.union(["%"])) ?? "" }

  var withStrayPercentsEscaped: String { replacing(pattern: "%(?![0-9A-Fa-f]{2})", with: "%25") }

  /// An escaped path with `.` and `..` resolved, escaped ones too. One that has no root, as in `mailto:`, is left alone.
  var withoutDotSegments: String {
    guard hasPrefix("/") else { return self }
    var kept: [String] = []
    var endsInDots = false
    for segment in components(separatedBy: "/").dropFirst() {
      let dots = segment.removingPercentEncoding
      endsInDots = dots == "." || dots == ".."
      if dots == ".." { _ = kept.popLast() }
      if !endsInDots { kept.append(segment) }
    }
    return "/" + (kept + (endsInDots ? [""] : [])).joined(separator: "/")
  }

  /// The text before the first `separator`, and that after it if there is one. An accent after it does not hide it.
  func cut(at separator: Unicode.Scalar) -> (String, String?) {
    guard let index = unicodeScalars.firstIndex(of: separator) else { return (self, nil) }
    return (String(unicodeScalars[..<index]), String(unicodeScalars[index...].dropFirst()))
  }

  /// What `pattern` matches at the start, and the rest.
  fileprivate func cut(after pattern: String) -> (String, String) {
    let rest = replacing(pattern: pattern, with: "")
    return (String(unicodeScalars.dropLast(rest.unicodeScalars.count)), rest)
  }

  fileprivate func replacing(pattern: String, with template: String) -> String {
    replacingOccurrences(of: pattern, with: template, options: .regularExpression)
  }
}
