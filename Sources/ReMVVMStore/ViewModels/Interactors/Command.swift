/// A closure for a value view model to hold: an edit for its interactor, or a request to its coordinator.
///
///     struct PostViewModel: Equatable {
///       let title: String
///       let open: Command<Void>
///     }
///
/// All commands are equal, so the view model's `==` can still be synthesised. A view is given the new view model all
/// the same, so its commands never hold old values. Capture a coordinator weakly.
public struct Command<Input>: Equatable, Sendable {
  private let perform: (@MainActor (Input) -> Void)?

  /// Makes a command that does nothing, for previews and expected values.
  public init() {
    perform = nil
  }

  /// Makes a command that calls `perform`.
  public init(_ perform: @escaping @MainActor (Input) -> Void) {
    self.perform = perform
  }

  /// Calls the closure with `input`.
  @MainActor public func callAsFunction(_ input: Input) {
    perform?(input)
  }

  /// Calls the closure.
  @MainActor public func callAsFunction() where Input == Void {
    perform?(())
  }

  /// Always `true`.
  public static func == (_: Command, _: Command) -> Bool { true }
}
