// Apple's API that the examples in doc comments use, and that the stand-ins and Foundation on Linux lack.

final class SFSafariViewController: UIViewController {
  convenience init(url: URL) { fatalError() }
}
struct URLSession {
  func dataTaskPublisher(for url: URL) -> AnyPublisher<Data, URLError> { stub() }
}
extension AnyCancellable: Hashable {
  /// Compares by identity.
  public static func == (lhs: AnyCancellable, rhs: AnyCancellable) -> Bool { lhs === rhs }
  /// Never called.
  public func hash(into hasher: inout Hasher) {}
  func store(in set: inout Set<AnyCancellable>) {}
}
extension Animation {
  static var spring: Animation { stub() }
}
extension String {
  init(localized key: String) { self = key }
}
