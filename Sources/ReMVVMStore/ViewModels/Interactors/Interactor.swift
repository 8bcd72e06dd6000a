/// Owns a screen's model, and makes a new value view model each time it changes.
///
///     let interactor = Interactor(post)
///     interactor.viewModel { post in
///       PostViewModel(title: post.title, like: Command { interactor.update { $0.isLiked.toggle() } })
///     }
///     .configure(view, in: lifetime)
///
/// It retains neither its view models nor its store, so their commands can capture it without a retain cycle.
@MainActor public final class Interactor<Model> {
  private typealias Edit = @MainActor (inout Model) -> Void

  /// The model.
  public let model: CurrentValue<Model>
  private let apply: @MainActor (@escaping Edit, CallSite) -> Void

  /// Makes an interactor with a model of its own.
  public init(_ model: Model) {
    let signal = ValueSignal(model)
    self.model = signal.readOnly
    apply = { edit, _ in signal.value = Self.applying(edit, to: signal.readOnly.untrackedValue) }
  }

  /// Makes an interactor whose model lives in a store.
  ///
  ///     Interactor(store.select(\.draft), dispatcher: store.dispatcher) { SetDraft($0) }
  ///
  /// The model changes only when the selection does, so middleware may reject an edit. An edit is queued like an
  /// action, and is applied to the model as it is when the edit runs. If the model changes while middleware delays the
  /// action, the edit is applied again, to the new model, so it undoes nothing.
  ///
  /// - Parameters:
  ///   - selection: The model.
  ///   - dispatcher: The dispatcher of the selection's store.
  ///   - action: Makes the action that stores an edited model.
  public init(
    _ selection: some CurrentValueProtocol<Model>, dispatcher: Dispatcher,
    action: @escaping @MainActor (Model) -> any StoreAction
  ) {
    model = selection.readOnly
    apply = { [model] edit, site in dispatcher.dispatch(editOf: model, at: site) { action(Self.applying(edit, to: $0)) }
    }
  }

  /// Changes the model. Everything that `edit` does is published as one change.
  public func update(
    fileID: StaticString = #fileID, line: UInt = #line, _ edit: @escaping @MainActor (inout Model) -> Void
  ) {
    apply(edit, CallSite(fileID, line))
  }

  /// The view model that `make` returns for the current model. It is sent when it has changed, or has a new ``Command``.
  public func viewModel<ViewModel: Equatable>(
    _ make: @escaping @MainActor (Model) -> ViewModel
  ) -> CurrentValue<ViewModel> {
    model.select(make)
  }

  private static func applying(_ edit: Edit, to model: Model) -> Model {
    var copy = model
    edit(&copy)
    return copy
  }
}
