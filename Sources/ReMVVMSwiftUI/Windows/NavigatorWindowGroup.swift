#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  /// A scene that shows each of an app's `Windows` in a window of its own.
  ///
  ///     var body: some Scene {
  ///       NavigatorWindowGroup(app.windows) { NavigatorView($0, views: app.views) }
  ///         .onOpenURL { show($0) }
  ///     }
  ///
  /// A window that the app opens, closes or brings to the front does the same on the screen, and each comes back with its
  /// own navigator after a relaunch. When the user closes one on a Mac and a screen vetoes that, it opens again to ask.
  /// On an iPad it closes whatever vetoes it.
  @available(iOSApplicationExtension, unavailable)
  public struct NavigatorWindowGroup<Content: View>: Scene {
    /// `@State` keeps the first. Those of later evaluations never connect a window.
    @State private var system: SwiftUIWindowSystem
    private let load: @MainActor () async -> Void
    private let content: @MainActor (Navigator) -> Content
    private var openURL: (@MainActor (URL) -> Void)?

    /// Makes the scene.
    ///
    /// - Parameters:
    ///   - windows: What to show. Make it once, outside any `body`.
    ///   - load: Any work of the app's own to do first. Each new window awaits it and the saved state, behind a progress
    ///     indicator.
    ///   - content: The view of one window, around a ``NavigatorView``.
    public init(
      _ windows: Windows, load: @escaping @MainActor () async -> Void = {},
      @ViewBuilder content: @escaping @MainActor (Navigator) -> Content
    ) {
      _system = State(initialValue: SwiftUIWindowSystem(windows))
      self.load = load
      self.content = content
    }

    /// Receives each link that opens the app, in order, once the saved state has loaded. A Mac opens no new window for it.
    ///
    /// A view's own `onOpenURL` would miss the link that has launched the app, since the view does not exist by then.
    public func onOpenURL(perform action: @escaping @MainActor (URL) -> Void) -> NavigatorWindowGroup {
      var copy = self
      copy.openURL = { [earlier = openURL] url in
        earlier?(url)
        action(url)
      }
      return copy
    }

    /// A window group whose value is each window's id.
    public var body: some Scene {
      WindowGroup(for: WindowID.self) { id in
        let window = WindowView(id: id, system: system, load: load, openURL: openURL, content: content)
        if openURL == nil { window } else { window.handlesExternalEvents(preferring: ["*"], allowing: ["*"]) }
      }
    }
  }

  @available(iOSApplicationExtension, unavailable)
  private struct WindowView<Content: View>: View {
    /// Its lifetime also ends when SwiftUI frees the window's state.
    @MainActor private final class Connection {
      var lifetime: Lifetime?
      var hasBegun: Bool = false
      /// They wait for the window's navigator, or they would open in another's.
      var links: [URL] = []
    }

    @Binding var id: WindowID?
    let system: SwiftUIWindowSystem
    let load: @MainActor () async -> Void
    let openURL: (@MainActor (URL) -> Void)?
    let content: @MainActor (Navigator) -> Content

    @State private var navigator: Navigator?
    @State private var connection: Connection = Connection()
    @Environment(\.openWindow) private var openWindow
    @Environment(\.dismissWindow) private var dismissWindow
    #if os(macOS)
      @Environment(\.appearsActive) private var isActive
    #endif

    var body: some View {
      let _ = connection.hasBegun ? () : connect()
      ZStack {
        if let navigator {
          content(navigator)
            #if os(macOS)
              .onChange(of: isActive, initial: true) { if isActive { system.reconciler.userActivated(navigator.id) } }
            #elseif canImport(UIKit)
              .background { SceneReader { system.didFind($0, of: navigator.id) } }
            #endif
        } else {
          ProgressView()
        }
      }
      .onOpenURL { receive($0) }
      .onAppear { connect() }
      // Under a full-screen modal it is called too. That is harmless, since the window still has its scene.
      .onDisappear { connection.lifetime.take()?.end() }
    }

    /// It changes nothing that is observed until a later turn.
    private func connect() {
      guard connection.lifetime == nil else { return }
      let lifetime = Lifetime(clock: system.windows.lifetime.clock)
      (connection.lifetime, connection.hasBegun) = (lifetime, true)
      lifetime.run { [weak lifetime] in
        await load()
        await system.windows.waitForScreens()
        guard let lifetime, !lifetime.isEnded else { return }
        system.actions = (openWindow, dismissWindow)
        // The app may have closed it while it was covered.
        if let navigator, navigator.lifetime.isEnded { return }
        let connected = system.reconciler.connect(id)
        lifetime.onEnd { [system, id = connected.id] in system.reconciler.disconnect(id) }
        id = connected.id
        navigator = connected
        openLinks(in: connected)
      }
    }

    private func receive(_ url: URL) {
      if openURL != nil {
        connection.links.append(url)
        navigator.map(openLinks)
      } else if navigator == nil {
        Misuse.report(
          "A link has come before its window's views exist, so their `onOpenURL` cannot get it.",
          remedy: "Call `onOpenURL` on the `NavigatorWindowGroup`.", at: CallSite(#fileID, #line))
      }
    }

    private func openLinks(in navigator: Navigator) {
      system.windows.whenLoaded { [connection, system, openURL] in
        for url in exchange(&connection.links, with: []) {
          system.reconciler.userActivated(navigator.id)
          openURL?(url)
        }
      }
    }
  }
#endif
