import ReMVVMUIKit
import UIKit

@MainActor private final class ShelfViewModel: Initializable {}

private final class ShelfController: UIViewController {
  @Provided var viewModel: ShelfViewModel?
}

/// `@Provided` finds out with a cast that a controller is a context. If that failed, it would build a second view model.
@main enum ControllerContext {
  @MainActor static func main() {
    ReMVVM.initialize(with: Store(with: 0))
    let controller = ShelfController()
    let stored: ShelfViewModel? = ShelfController.remvvm.viewModel(for: controller.viewModelStore)
    precondition(stored != nil && controller.viewModel === stored)
    print("ok")
  }
}
