/// A closure for a value view model to hold: an edit for its interactor, or a request to its coordinator.
///
///     struct PostViewModel: Equatable {
///       let title: String
///       let open: Command<Void>
///     }
///
/// All commands are equal, so the view model's `==` can still be synthesised, and compares only what is shown. A view
/// may therefore keep a command from an earlier view model, so capture ids, not values that change. Capture a
/// coordinator weakly.
public struct Command<Input>: Equatable, Sendable {
  private let perform: @MainActor (Input) -> Void

  /// Makes a command that calls `perform`. By default it does nothing, which suits previews and expected values.
  public init(_ perform: @escaping @MainActor (Input) -> Void = { _ in }) {
    self.perform = perform
  }

  /// Calls the closure with `input`.
  @MainActor public func callAsFunction(_ input: Input) {
    perform(input)
  }

  /// Calls the closure.
  @MainActor public func callAsFunction() where Input == Void {
    perform(())
  }

  /// Always `true`.
  public static func == (_: Command, _: Command) -> Bool { true }
}
