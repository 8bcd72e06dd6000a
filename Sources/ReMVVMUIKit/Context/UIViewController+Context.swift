#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  @MainActor private let stores: AssociatedObject<ViewModelStore> = AssociatedObject()

  // Keep `viewModelStore` and `stores` in the file of these conformances, so that a static linker takes them together.
  extension UIViewController: ViewModelContext, ReMVVMDriven {
    /// Retains this controller's view models. Use its `lifetime` for the controller's bindings.
    ///
    /// A controller that a navigator shows has its entry's store, which ends with the entry. Any other has a store of
    /// its own, which ends when the controller is deallocated.
    public var viewModelStore: ViewModelStore {
      if let store = stores[self] { return store }
      // A controller's `init` may already ask for view models.
      let store = NavigationEntry.ofViewBeingMade?.viewModelStore ?? ViewModelStore()
      stores[self] = store
      return store
    }
  }

  extension NavigationEntry {
    /// Gives `controller` this entry's view model store, and returns it.
    func sharingViewModels(with controller: UIViewController) -> UIViewController {
      // A controller that was created earlier may have bindings in a store of its own. Retain it until the entry ends.
      if let own = stores[controller], own !== viewModelStore { lifetime.scope.keep(own) }
      stores[controller] = viewModelStore
      return controller
    }
  }
#endif
