// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

public struct Font: Sendable {
  public static let headline = Font()
  public static let caption = Font()
}

public enum VerticalEdge: Sendable {
  case top, bottom
}

extension View {
  /// This view, drawn after `note` has seen, or changed, its place.
  nonisolated func noting(_ note: @escaping @MainActor (inout Place) -> Void) -> AnyView {
    AnyView { place in
      var place = place
      note(&place)
      place.child("content").draw(self)
    }
  }

  /// Sets a flag as a preference does: it replaces what the views inside have set, and joins what those beside have.
  nonisolated func preferring(_ value: Bool, for flag: @escaping @MainActor () -> ReferenceWritableKeyPath<Place, Bool>)
    -> AnyView
  {
    AnyView { place in
      let beside = place[keyPath: flag()]
      place.child("content").draw(self)
      place[keyPath: flag()] = beside || value
    }
  }

  public nonisolated func modifier<T: ViewModifier>(_ modifier: T) -> some View {
    AnyView { place in
      place.installProperties(of: modifier)
      place.child("body").draw(modifier.body(content: ModifierContent { $0.draw(self) }))
    }
  }

  public nonisolated func id<ID: Hashable>(_ id: ID) -> some View {
    noting { $0 = $0.child(id) }
  }

  public nonisolated func environment<V>(_ keyPath: WritableKeyPath<EnvironmentValues, V>, _ value: V) -> some View {
    noting { $0.environment[keyPath: keyPath] = value }
  }

  public nonisolated func onAppear(perform action: (() -> Void)? = nil) -> some View {
    noting { if $0.isVisible { $0.level.appearances.append(Appearance(id: $0.id, appear: action)) } }
  }

  /// It is also called for a view that is only covered.
  public nonisolated func onDisappear(perform action: (() -> Void)? = nil) -> some View {
    noting { if $0.isVisible { $0.level.appearances.append(Appearance(id: $0.id, disappear: action)) } }
  }

  @available(iOS 17, macOS 14, *)
  public nonisolated func onChange<V: Equatable>(
    of value: V, initial: Bool = false, _ action: @escaping () -> Void
  ) -> some View {
    noting { place in
      let last = place.keep { Box(initial ? nil : value) }
      if last.value != value { place.renderer.afterDrawing.append(action) }
      last.value = value
    }
  }

  @available(iOS 15, macOS 12, *) public nonisolated func background<V: View>(@ViewBuilder content: () -> V)
    -> some View
  {
    let content = content()
    return noting { $0.child("background").draw(content) }
  }

  @available(iOS 15, macOS 12, *) public nonisolated func searchable(text: Binding<String>) -> some View {
    noting { $0.page.fields["Search"] = text }
  }

  @available(iOS 15, macOS 12, *)
  public nonisolated func safeAreaInset<V: View>(edge: VerticalEdge, @ViewBuilder content: () -> V) -> some View {
    background(content: content)
  }

  @available(iOS 16, macOS 13, *)
  public nonisolated func contextMenu<I: Hashable, M: View>(
    forSelectionType itemType: I.Type, @ViewBuilder menu: @escaping (Set<I>) -> M,
    primaryAction: ((Set<I>) -> Void)? = nil
  ) -> some View {
    noting { $0.page.activate = { primaryAction?(Set($0.compactMap { $0 as? I })) } }
  }

  @available(iOS 16, macOS 13, *)
  public nonisolated func contextMenu<M: View>(@ViewBuilder menuItems: () -> M) -> some View {
    background(content: menuItems)
  }

  @available(iOS 14, macOS 11, *) public nonisolated func onOpenURL(perform action: @escaping (URL) -> Void)
    -> some View
  {
    noting { $0.level.linkHandlers.append(action) }
  }

  /// What is positioned is 20 points square.
  public nonisolated func position(x: CGFloat = 0, y: CGFloat = 0) -> some View {
    noting { $0.frame = CGRect(x: $0.frame.minX + x - 10, y: $0.frame.minY + y - 10, width: 20, height: 20) }
  }

  // These have no behaviour.

  @available(iOS 16, macOS 13, *) public nonisolated func bold(_ isActive: Bool = true) -> some View { self }
  @available(iOS 15, macOS 12, *) public nonisolated func foregroundStyle(_ style: Color) -> some View { self }
  @available(iOS 15, macOS 12, *) public nonisolated func badge(_ count: Int) -> some View { self }
  public nonisolated func padding() -> some View { self }
  @available(iOS 14, macOS 11, *)
  public nonisolated func handlesExternalEvents(preferring: Set<String>, allowing: Set<String>) -> some View { self }

  @available(iOS 15, macOS 12, *)
  public nonisolated func refreshable(@_inheritActorContext action: @escaping @Sendable () async -> Void) -> some View {
    self
  }

  public nonisolated func opacity(_ opacity: Double) -> some View {
    noting { if opacity == 0 { $0.level.isHidden = true } }
  }

  public nonisolated func disabled(_ disabled: Bool) -> some View { self }
  public nonisolated func font(_ font: Font?) -> some View { self }
  public nonisolated func frame(width: CGFloat?, height: CGFloat?) -> some View { self }
  public nonisolated func frame(minWidth: CGFloat? = nil, minHeight: CGFloat? = nil) -> some View { self }
}
