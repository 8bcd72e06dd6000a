import Foundation
import StargazerApp
import StargazerGitHub

/// The terminal's command-line options.
public struct LaunchOptions: Sendable {
  /// A mistake on the command line.
  public struct UsageError: Error, CustomStringConvertible {
    /// What is wrong.
    public let description: String
  }

  /// The list of options, for `--help`.
  public static let usage = [
    "With no options, it shows built-in sample repositories and uses no network.",
    "  --github [URL]  Use the GitHub REST API, or another server at that base URL; token from GITHUB_TOKEN",
    "  --data DIR      Save state in DIR; nothing is saved without it",
    "  --record FILE   Write a recording for remvvm-inspect",
    "  --help          Show this",
  ]

  /// Whether `--help` was given.
  public private(set) var wantsHelp = false
  private var server: String?
  private var dataFolder: URL?
  private var recording: URL?

  /// Reads `arguments`, without the program's name. An option's value follows it after a space or `=`.
  public init(_ arguments: some Sequence<String>) throws(UsageError) {
    var rest = arguments.flatMap {
      $0.hasPrefix("--")
        ? $0.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init) : [$0]
    }[...]
    while let option = rest.popFirst() {
      func value() -> String? { rest.first?.hasPrefix("-") == false ? rest.popFirst() : nil }
      func path() throws(UsageError) -> URL {
        guard let path = value(), !path.isEmpty else { throw UsageError(description: "\(option) needs a path.") }
        return URL(filePath: path)
      }
      switch option {
      case "--github": server = value() ?? GitHubClient.defaultServer
      case "--data": dataFolder = try path()
      case "--record": recording = try path()
      case "--help", "-h": wantsHelp = true
      case _ where option.hasPrefix("-"): throw UsageError(description: "Unknown option \"\(option)\". See --help.")
      // It is not repeated, since it may be a token, or a URL with a password.
      default: throw UsageError(description: "An argument belongs to no option. See --help.")
      }
    }
  }

  /// Starts the app as the options say.
  ///
  /// - Throws: An error whose description says which option cannot be used.
  @MainActor public func launch(environment: [String: String] = ProcessInfo.processInfo.environment) throws -> Stargazer
  {
    Stargazer(source: try source(token: environment["GITHUB_TOKEN"]), dataFolder: dataFolder, recording: recording)
  }

  private func source(token: String?) throws(UsageError) -> any RepositorySource {
    guard let server else { return SampleRepositories() }
    do {
      return try GitHubClient(server: server, token: token)
    } catch {
      throw UsageError(description: "--github: \(error)")
    }
  }
}
