/// Maps a screen's view model to a toolkit's view. Hosts use it, so that routes do not depend on views.
///
///     let views = ViewTable<UIViewController>()
///     views.add(DetailViewModel.self) { viewModel, _ in DetailViewController(viewModel) }
@MainActor public final class ViewTable<View> {
  private var builders: [@MainActor (NavigationEntry) -> View?] = []

  /// Makes an empty table.
  public init() {}

  /// Registers the view for screens whose view model is a `ViewModel`. The latest matching registration wins.
  ///
  /// While `make` runs, `remvvm` refers to the navigator's store. Bind in the entry's lifetime.
  public func add<ViewModel>(
    _ type: ViewModel.Type, _ make: @escaping @MainActor (ViewModel, NavigationEntry) -> View
  ) {
    builders.append { entry in (entry.viewModel as? ViewModel).map { make($0, entry) } }
  }

  /// Makes a view for `entry`. If none is registered, that is reported as `Misuse`.
  public func view(for entry: NavigationEntry, fileID: StaticString = #fileID, line: UInt = #line) -> View? {
    func make() -> View? { builders.reversed().reduce(nil) { $0 ?? $1(entry) } }
    if let view = entry.provider.building(in: entry.lifetime, viewOf: entry, make) { return view }
    if !(entry.viewModel is UnknownRoute) {
      let name = "\(type(of: entry.viewModel))"
      Misuse.report(
        "No view is registered for \(name), the view model of \(entry.router.route).",
        remedy: entry.viewModel is any Coordinator
          ? "It is a coordinator, so register its route with `routes.flow`." : "Call `views.add(\(name).self) { … }`.",
        at: CallSite(fileID, line))
    }
    return nil
  }
}
