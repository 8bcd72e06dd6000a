#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// A hidden view that calls `onChange` when its superview is added to or removed from a window.
  final class WindowObserverView: UIView {
    private var onChange: @MainActor () -> Void = {}

    @discardableResult
    static func add(to view: UIView, onChange: @escaping @MainActor () -> Void) -> WindowObserverView {
      let observer = WindowObserverView(frame: .zero)
      observer.isHidden = true
      view.addSubview(observer)
      observer.onChange = onChange
      return observer
    }

    override func didMoveToWindow() {
      super.didMoveToWindow()
      onChange()
    }
  }
#endif
