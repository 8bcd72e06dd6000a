#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  /// A view model that is built on first use, and survives the rebuilding of its view.
  ///
  ///     @ProvidedViewModel private var panel: PanelViewModel?
  ///
  /// On a navigator's screen it is the entry's, shared by all the screen's views. Anywhere else it lasts as long as the
  /// view stays in the hierarchy. It is `nil` while no factory builds one.
  @MainActor @propertyWrapper public struct ProvidedViewModel<ViewModel>: DynamicProperty {
    /// Each `init` of the view creates an initial `@State` value that SwiftUI may discard, so the store is lazy.
    @MainActor private final class Owner {
      lazy var context: ViewModelStore = ViewModelStore()
    }

    @Environment(\.storeAccess) private var access
    @State private var owner: Owner = Owner()
    private let key: String?
    private let site: CallSite

    /// Provides the view model of `key`, or the one that has none.
    public init(key: String? = nil, fileID: StaticString = #fileID, line: UInt = #line) {
      self.key = key
      site = CallSite(fileID, line)
    }

    /// The view model.
    public var wrappedValue: ViewModel? {
      let context = access.context ?? owner.context
      return access.provider(at: site).viewModel(for: context, key: key, fileID: site.fileID, line: site.line)
    }
  }
#endif
