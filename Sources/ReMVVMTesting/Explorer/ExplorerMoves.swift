/// The moves that an ``Explorer`` may make next.
///
/// A move runs as work of its screen, or of the window, so it may await. An error that it throws is a finding.
@MainActor public final class ExplorerMoves<App> {
  struct Move {
    let name: String
    let inputCount: Int
    /// The move with one of its inputs, in words.
    let describe: @MainActor (Int) -> String
    let perform: @MainActor (Int) async throws -> Void
  }

  /// The app that is running.
  public let app: App
  private(set) var all: [Move] = []

  init(app: App) {
    self.app = app
  }

  /// Offers a move, such as a tap on a button.
  public func add(_ name: String, _ action: @escaping @MainActor () async throws -> Void) {
    all.append(Move(name: name, inputCount: 1, describe: { _ in name }, perform: { _ in try await action() }))
  }

  /// Offers a move for each of `inputs`, such as a tap on any row.
  ///
  /// A step names an input by its description. So their order and descriptions must be the same in every run: give
  /// positions instead of random ids, and an array instead of a set.
  public func add<Inputs: Collection>(
    _ name: String, _ inputs: Inputs, _ action: @escaping @MainActor (Inputs.Element) async throws -> Void
  ) {
    func input(_ offset: Int) -> Inputs.Element { inputs[inputs.index(inputs.startIndex, offsetBy: offset)] }
    all.append(
      Move(
        name: name, inputCount: inputs.count,
        describe: { (input($0) as? String).map { "\(name) '\($0)'" } ?? "\(name) \(input($0))" },
        perform: { try await action(input($0)) }))
  }
}
