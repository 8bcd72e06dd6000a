import ReMVVM

/// Made-up repositories for each known language, so that the app works with no network.
public struct SampleRepositories: RepositorySource {
  private static let pageSize = 10
  private static let topics = [
    ("router", "Maps paths to handlers"), ("parser", "Parser combinators"), ("charts", "Line and bar charts"),
    ("cache", "An in-memory cache"), ("logger", "Structured logging"), ("queue", "A persistent job queue"),
    ("markdown", "A Markdown renderer"), ("http-client", "A small HTTP client"), ("http-server", "A small HTTP server"),
    ("json", "A streaming JSON parser"), ("sqlite", "SQLite bindings"), ("crypto", "Hashes and ciphers"),
    ("images", "Image loading and resizing"), ("calendar", "Dates and recurrences"), ("shell", "Runs child processes"),
    ("diff", "Differences between texts"), ("lint", "A style checker"), ("format", "A source formatter"),
    ("regex", "Regular expressions"), ("graphs", "Graph algorithms"), ("audio", "Audio playback"),
    ("maps", "Map tiles and projections"), ("units", "Units of measure"), ("fuzz", "A fuzzer"),
    ("bench", "A benchmark runner"),
  ]

  /// Makes the source.
  public init() {}

  /// Says that these are samples.
  public var notice: String? { "Built-in samples, not real repositories" }

  /// The samples whose name or description holds every word of the search.
  public func page(of query: RepositoryQuery, at cursor: String?) -> Page<Repository, String> {
    let found = Self.samples(in: query.language).filter { repository in
      let text = "\(repository.fullName) \(repository.summary ?? "")".lowercased()
      return query.words.allSatisfy { text.contains($0.lowercased()) }
    }
    let start = cursor.flatMap { Int($0) } ?? 0
    let end = start + Self.pageSize
    return Page(Array(found.dropFirst(start).prefix(Self.pageSize)), next: end < found.count ? String(end) : nil)
  }

  /// The sample with that id.
  public func repository(id: Repository.ID) throws -> Repository {
    guard let found = Language.known.lazy.flatMap(Self.samples).first(where: { $0.id == id }) else {
      throw NoSuchSample()
    }
    return found
  }

  private struct NoSuchSample: Error {}

  private static func samples(in language: Language) -> [Repository] {
    guard let number = Language.known.firstIndex(of: language) else { return [] }
    let prefix = language.name.lowercased().replacing(" ", with: "-").replacing("+", with: "p")
      .replacing("#", with: "sharp")
    return topics.enumerated().map { rank, topic in
      let stars = (48_000 - 700 * number) / (rank + 1)
      return Repository(
        id: -(1 + number * topics.count + rank), fullName: "samples/\(prefix)-\(topic.0)", summary: topic.1,
        language: language.name, stars: stars, forks: stars / 9)
    }
  }
}
