// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@available(iOS 14, macOS 11, *) @MainActor @preconcurrency public protocol Scene {
  associatedtype Body: Scene
  @MainActor var body: Body { get }
}

@available(iOS 14, macOS 11, *) @MainActor @preconcurrency public protocol App {
  associatedtype Body: Scene
  @MainActor var body: Body { get }
  @MainActor init()
}

extension App {
  public static func main() { fatalError("The stand-ins cannot run an app.") }
}

private protocol WindowContent {
  var content: (Binding<AnyHashable?>) -> AnyView { get }
}

@available(iOS 14, macOS 11, *) public struct WindowGroup<Content: View>: Scene, WindowContent {
  fileprivate nonisolated(unsafe) let content: (Binding<AnyHashable?>) -> AnyView  // Only the main thread calls it.

  public nonisolated init(@ViewBuilder content: () -> Content) {
    let view = AnyView(content())
    self.content = { _ in view }
  }

  @available(iOS 16, macOS 13, *)
  public nonisolated init<D: Codable & Hashable>(
    for type: D.Type, @ViewBuilder content: @escaping (Binding<D?>) -> Content
  ) {
    self.content = { value in
      AnyView(content(Binding(get: { value.wrappedValue as? D }, set: { value.wrappedValue = $0 })))
    }
  }

  public var body: WindowGroup { self }
}

@available(iOS 16, macOS 13, *) @MainActor @preconcurrency public struct OpenWindowAction {
  weak var desktop: Desktop?

  nonisolated init() {}

  public func callAsFunction<D: Codable & Hashable>(value: D) {
    desktop?.pending.append { [weak desktop] in desktop?.open(value) }
  }
}

@available(iOS 17, macOS 14, *) @MainActor @preconcurrency public struct DismissWindowAction {
  weak var desktop: Desktop?

  nonisolated init() {}

  public func callAsFunction<D: Codable & Hashable>(value: D) {
    desktop?.pending.append { [weak desktop] in desktop?.windows.first { $0.value == AnyHashable(value) }?.close() }
  }
}

/// Runs a scene's windows for a test. With an application it has scene sessions, as an iPad does; without, it is a Mac.
@MainActor package final class Desktop {
  @MainActor package final class Window {
    package fileprivate(set) var value: AnyHashable?
    /// `nil` while it is disconnected.
    package fileprivate(set) var renderer: Renderer?
    fileprivate let session = UISceneSession()
    fileprivate weak var desktop: Desktop?

    /// The system frees its memory. Its views disappear just as if it had been closed.
    package func disconnect() {
      renderer.take()?.removeViews()
      desktop?.application?.disconnect(session)
    }

    package func close() {
      disconnect()
      desktop?.application?.discard(session)
      desktop?.windows.removeAll { $0 === self }
    }
  }

  /// From the back to the front.
  package private(set) var windows: [Window] = []
  package var nextMishap: () -> Mishap? = { nil }
  fileprivate var pending: [() -> Void] = []
  private let application: UIApplication?
  private let content: (Binding<AnyHashable?>) -> AnyView

  package init(_ scene: some Scene, application: UIApplication? = nil) {
    func content(of scene: some Scene) -> (Binding<AnyHashable?>) -> AnyView {
      (scene as? any WindowContent)?.content ?? content(of: scene.body)
    }
    self.content = content(of: scene)
    self.application = application
  }

  /// Opens a window, as the user or state restoration does. All stay active, and only this has the focus. One that has this value already comes to the front.
  @discardableResult package func open(_ value: AnyHashable? = nil) -> Window {
    let window = windows.first { value != nil && $0.value == value } ?? Window()
    window.value = value
    window.desktop = self
    windows = windows.filter { $0 !== window } + [window]
    application?.activate(window.session)
    guard window.renderer == nil else { return window }

    var environment = EnvironmentValues()
    environment.openWindow.desktop = self
    environment.dismissWindow.desktop = self
    environment.undoManager = UndoManager()
    let binding = Binding(get: { [weak window] in window?.value }, set: { [weak window] in window?.value = $0 })
    window.renderer = Renderer(
      content(binding), environment: environment, scene: window.session.scene, nextMishap: nextMishap)
    return window
  }

  /// Draws each window or carries out the oldest request, and says whether there was anything to do.
  package func advance() -> Bool {
    if windows.contains(where: { $0.renderer?.advance() == true }) { return true }
    guard !pending.isEmpty else { return false }
    pending.removeFirst()()
    return true
  }
}
