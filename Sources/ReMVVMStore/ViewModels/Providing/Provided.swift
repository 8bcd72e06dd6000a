/// A property whose view model is provided on first use.
///
///     final class ShelfViewController: UIViewController {
///       @Provided var viewModel: ShelfViewModel?
///     }
///
/// In a ``ViewModelContext`` class it is that context's view model, the same one as `remvvm.viewModel(for: self)`.
/// Anywhere else the property owns it. It is `nil` while no factory builds one.
@MainActor @propertyWrapper public struct Provided<ViewModel> {
  @MainActor private final class Owner: ViewModelContext {
    lazy var viewModelStore: ViewModelStore = ViewModelStore()
  }

  private let key: String?
  private let site: CallSite
  private let owner: Owner = Owner()
  /// The provider in effect when the property was initialized, if that was inside a factory or `ReMVVM.using`. It is
  /// captured because the first access may come long after that scope has ended.
  private let scopedProvider: ViewModelProvider? = StoreLookup.scoped.wrappedValue

  /// Provides the view model of `key`, or the one that has none.
  public init(key: String? = nil, fileID: StaticString = #fileID, line: UInt = #line) {
    self.key = key
    site = CallSite(fileID, line)
  }

  /// The view model, in a value type.
  public var wrappedValue: ViewModel? { viewModel(for: owner) }

  /// The view model, in a class. The compiler calls this in place of ``wrappedValue``.
  public static subscript<Instance: AnyObject>(
    _enclosingInstance instance: Instance, wrapped _: KeyPath<Instance, ViewModel?>,
    storage storage: KeyPath<Instance, Provided>
  ) -> ViewModel? {
    let provided = instance[keyPath: storage]
    return provided.viewModel(for: instance as? any ViewModelContext ?? provided.owner)
  }

  private func viewModel(for context: any ViewModelContext) -> ViewModel? {
    let provider = context.viewModelStore.provider ?? scopedProvider ?? StoreLookup.provider(at: site)
    return provider.viewModel(for: context, key: key, fileID: site.fileID, line: site.line)
  }
}
