/// What an ``Explorer`` reached, and what it found. Print it for a summary.
public struct Exploration: Equatable, Sendable, CustomStringConvertible {
  /// A problem, and the steps that lead to it.
  public struct Failure: Equatable, Sendable, CustomStringConvertible {
    /// What went wrong.
    public let problem: String
    /// The steps from a fresh install, for ``Explorer/replay(_:file:line:)``.
    public let steps: [String]
    /// Whether the steps gave the same problem again. If not, the app is not deterministic, and they are unshrunk.
    public let replays: Bool

    /// The problem, and the steps as a call that can be pasted into a test.
    public var description: String {
      let warning =
        replays ? [] : ["It did not happen again. Look for real time, randomness or a bare Task in the app."]
      let lines = steps.map { "  \($0.asLiteral)," }
      return ([problem] + warning + ["await explorer.replay(["] + lines + ["])"]).joined(separator: "\n")
    }
  }

  /// How many steps were taken, up to the failure if there is one. Those of shrinking are not counted.
  public let stepCount: Int
  /// How often a screen or flow of each route type was opened. One in the app's table that never was has a zero.
  public let routes: [String: Int]
  /// How often each move was made, as in "CartRoute: pay". One that was offered and never made has a zero.
  public let moves: [String: Int]
  /// The problem that ended the exploration, if one did.
  public let failure: Failure?
  /// The app's screens and the moves that open them, as a Mermaid flowchart.
  public let mermaid: String

  private let routesWithoutMoves: [String]

  @MainActor init(_ coverage: Coverage, failure: Failure?) {
    stepCount = coverage.stepCount
    routes = coverage.routes
    moves = coverage.moves
    self.failure = failure
    routesWithoutMoves = coverage.routesWithoutMoves.sorted()
    mermaid = Self.flowchart(of: coverage)
  }

  /// The counts, and what was missed.
  public var description: String {
    func summary(_ counts: [String: Int], _ noun: String) -> String {
      let missed = counts.filter { $0.value == 0 }.keys.sorted()
      return "Reached \(counts.count - missed.count) of \(counts.count) \(noun)"
        + (missed.isEmpty ? "." : ", but not \(missed.joined(separator: ", ")).")
    }
    var lines = ["\(stepCount) steps.", summary(routes, "routes"), summary(moves, "moves that were offered")]
    if !routesWithoutMoves.isEmpty {
      lines.append("No moves are given for \(routesWithoutMoves.joined(separator: ", ")).")
    }
    return (lines + [failure?.description ?? "No problem was found."]).joined(separator: "\n")
  }

  @MainActor private static func flowchart(of coverage: Coverage) -> String {
    // Mermaid reads many characters as syntax or HTML, even between quotes. It takes any as `#code;`.
    func quoted(_ text: String) -> String {
      let safe = text.unicodeScalars.map { scalar in
        let isPlain =
          scalar.properties.isAlphabetic || ("0"..."9").contains(scalar) || " ,.?'-".unicodeScalars.contains(scalar)
        return isPlain ? String(scalar) : "#\(scalar.value);"
      }
      return "\"\(safe.joined())\""
    }
    let names = Set(coverage.routes.keys).union(coverage.arrows.map(\.from)).sorted()
    let ids = Dictionary(uniqueKeysWithValues: names.enumerated().map { ($1, "n\($0)") })
    let nodes = names.enumerated().map { "  n\($0)[\(quoted($1))]" }
    let arrows = Dictionary(grouping: coverage.arrows) { [$0.from, $0.to].compactMap { ids[$0] } }.map { ends, arrows in
      "  \(ends[0]) -->|\(quoted(arrows.map(\.label).sorted().joined(separator: ", ")))| \(ends[1])"
    }
    return (["flowchart LR"] + nodes + arrows.sorted()).joined(separator: "\n")
  }
}
