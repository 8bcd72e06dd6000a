// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

public struct RepresentableContext {}

@MainActor @preconcurrency public protocol UIViewControllerRepresentable: View {
  associatedtype UIViewControllerType: UIViewController
  typealias Context = RepresentableContext
  func makeUIViewController(context: Context) -> UIViewControllerType
  func updateUIViewController(_ uiViewController: UIViewControllerType, context: Context)
}

extension UIViewControllerRepresentable {
  public var body: AnyView {
    AnyView { place in
      let window = place.renderer.window
      _ = place.keep {
        let child = Child(makeUIViewController(context: Context()))
        window.rootViewController?.addChild(child.controller)
        window.rootViewController?.view.addSubview(child.controller.view)
        return child
      }
    }
  }
}

/// A controller that leaves its parent with its view.
@MainActor private final class Child {
  let controller: UIViewController

  init(_ controller: UIViewController) { self.controller = controller }

  deinit {
    MainActor.assumeIsolated {
      controller.view.removeFromSuperview()
      controller.removeFromParent()
    }
  }
}

@MainActor @preconcurrency public protocol UIViewRepresentable: View {
  associatedtype UIViewType: UIView
  typealias Context = RepresentableContext
  func makeUIView(context: Context) -> UIViewType
  func updateUIView(_ uiView: UIViewType, context: Context)
}

extension UIViewRepresentable {
  public var body: AnyView {
    AnyView { place in
      let view = place.keep { makeUIView(context: Context()) }
      if view.window == nil { place.renderer.window.addSubview(view) }
    }
  }
}
